#include "hlta/neighbours.hpp"

#include <algorithm>
#include <cmath>

namespace espalier::hlta {
namespace {

// Long enough that few lists run out, which costs a serial pass over all inputs.
constexpr size_t kKept = 256;
constexpr size_t kLookAhead = 8;

bool better(Neighbours::Partner a, Neighbours::Partner b) {
  return a.information != b.information ? a.information > b.information : a.input < b.input;
}

}  // namespace

bool Neighbours::Worse::operator()(Partner a, Partner b) const {
  return better(b, a);
}

Neighbours::Neighbours(const Presence& data, std::vector<uint8_t> pooled)
    : data_(data),
      pooled_(std::move(pooled)),
      remaining_(std::count(pooled_.begin(), pooled_.end(), 1)),
      term_(data.documents() + 1, 0),
      entropy_(data.variables()),
      partners_(data.variables()) {
  const size_t all = data.documents();
  for (size_t n = 1; n <= all; ++n) term_[n] = static_cast<double>(n) * std::log(n);
  for (size_t v = 0; v < data.variables(); ++v) {
    entropy_[v] = term_[all] - term_[data.ones(v)] - term_[all - data.ones(v)];
  }
}

Task<> Neighbours::rank(Work& work) {
  constexpr size_t kStep = 512;
  for (size_t first = 0; first < pooled_.size(); first += kStep) {
    work.pool().each(std::min(kStep, pooled_.size() - first), [&](size_t i, int) {
      if (pooled_[first + i] != 0)
        partners_[first + i] = partnersOf(static_cast<uint32_t>(first + i));
    });
    co_await work.pause();
  }
  for (uint32_t v = 0; v < pooled_.size(); ++v) {
    if (!partners_[v].empty()) heap_.push({v, partners_[v].back().information});
  }
  co_return Done{};
}

std::vector<Neighbours::Partner> Neighbours::partnersOf(uint32_t input) const {
  std::vector<uint32_t> together(pooled_.size());
  data_.cooccurrences(input, together);
  const size_t all = data_.documents();
  const uint32_t own = data_.ones(input);
  std::vector<Partner> found;
  found.reserve(pooled_.size());
  for (uint32_t other = 0; other < pooled_.size(); ++other) {
    if (!has(other) || other == input) continue;
    const uint32_t both = together[other];
    const uint32_t its = data_.ones(other);
    // Bracketed so that a pair gets the same value from either side.
    const double joint =
        term_[both] + term_[all - own - its + both] + (term_[own - both] + term_[its - both]);
    const double value = joint - term_[all] + (entropy_[input] + entropy_[other]);
    found.push_back({other, static_cast<float>(value)});
  }
  const auto end = found.begin() + static_cast<std::ptrdiff_t>(std::min(kKept, found.size()));
  const auto order = [](Partner a, Partner b) { return better(a, b); };
  std::nth_element(found.begin(), end, found.end(), order);
  std::sort(found.begin(), end, order);
  return {std::make_reverse_iterator(end), found.rend()};
}

void Neighbours::take(uint32_t input) {
  pooled_[input] = 0;
  --remaining_;
}

Neighbours::Partner Neighbours::best(uint32_t input) {
  std::vector<Partner>& list = partners_[input];
  while (!list.empty() && !has(list.back().input)) list.pop_back();
  if (list.empty()) list = partnersOf(input);
  return list.back();
}

Neighbours::Partner Neighbours::View::best(uint32_t input) {
  const auto free = [&](Partner partner) {
    return pool_.has(partner.input) &&
           std::find(taken_.begin(), taken_.end(), partner.input) == taken_.end();
  };
  const std::vector<Partner>& shared = pool_.partners_[input];
  const auto found = std::find_if(shared.rbegin(), shared.rend(), free);
  if (found != shared.rend()) return *found;
  std::vector<Partner>& own = lists_[input];
  if (own.empty()) own = pool_.partnersOf(input);
  return *std::find_if(own.rbegin(), own.rend(), free);
}

bool Neighbours::settle() {
  // The pool only shrinks, so a stale entry can only be too high.
  while (!heap_.empty()) {
    const Partner top = heap_.top();
    const float current = has(top.input) ? best(top.input).information : 0;
    if (has(top.input) && current == top.information) return true;
    heap_.pop();
    if (!has(top.input)) continue;
    heap_.push({top.input, current});
  }
  return false;
}

uint32_t Neighbours::anchor() {
  settle();
  return heap_.top().input;
}

std::vector<uint32_t> Neighbours::likelyAnchors(size_t count, std::vector<uint8_t>& claimed) {
  std::vector<uint32_t> anchors;
  std::vector<Partner> seen;
  while (anchors.size() < count && seen.size() < kLookAhead * count && settle()) {
    const uint32_t input = seen.emplace_back(heap_.top()).input;
    heap_.pop();
    if (claimed[input] != 0) continue;
    const uint32_t partner = best(input).input;
    if (claimed[partner] != 0) continue;
    claimed[input] = claimed[partner] = 1;
    anchors.push_back(input);
  }
  for (const Partner entry : seen) {
    heap_.push(entry);
  }
  return anchors;
}

}  // namespace espalier::hlta
