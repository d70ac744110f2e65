#include "hlta/neighbours.hpp"

#include <algorithm>
#include <cmath>

namespace espalier::hlta {
namespace {

// Long enough that few lists run out, which costs a serial pass over all inputs.
constexpr size_t kKept = 256;

bool better(Neighbours::Partner a, Neighbours::Partner b) {
  return a.information != b.information ? a.information > b.information : a.input < b.input;
}

bool worse(Neighbours::Partner a, Neighbours::Partner b) {
  return better(b, a);
}

}  // namespace

Neighbours::Neighbours(const Presence& data, std::vector<uint8_t> pooled)
    : data_(data),
      pooled_(std::move(pooled)),
      remaining_(std::count(pooled_.begin(), pooled_.end(), 1)),
      term_(data.documents() + 1, 0),
      entropy_(data.variables()),
      partners_(data.variables()),
      settled_(data.variables()) {
  const size_t all = data.documents();
  for (size_t n = 1; n <= all; ++n) term_[n] = static_cast<double>(n) * std::log(n);
  for (size_t v = 0; v < data.variables(); ++v) {
    entropy_[v] = term_[all] - term_[data.ones(v)] - term_[all - data.ones(v)];
    settled_[v] = pooled_[v] == 0 ? 1 : 0;
  }
}

Task<> Neighbours::rank(Work& work) {
  std::vector<std::vector<uint32_t>> scratch(work.pool().size());
  constexpr size_t kStep = 512;
  for (size_t first = 0; first < pooled_.size(); first += kStep) {
    work.pool().each(std::min(kStep, pooled_.size() - first), [&](size_t i, int thread) {
      if (pooled_[first + i] != 0) refill(static_cast<uint32_t>(first + i), scratch[thread]);
    });
    co_await work.pause();
  }
  for (uint32_t v = 0; v < pooled_.size(); ++v) {
    if (!partners_[v].empty()) heap_.push_back({v, partners_[v][0].information});
  }
  std::make_heap(heap_.begin(), heap_.end(), worse);
  co_return Done{};
}

void Neighbours::refill(uint32_t input, std::vector<uint32_t>& scratch) {
  scratch.resize(pooled_.size());
  data_.cooccurrences(input, scratch);
  const size_t all = data_.documents();
  const uint32_t own = data_.ones(input);
  std::vector<Partner> found;
  found.reserve(pooled_.size());
  for (uint32_t other = 0; other < pooled_.size(); ++other) {
    if (settled_[other] != 0 || other == input) continue;
    const uint32_t both = scratch[other];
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
  partners_[input].assign(found.begin(), end);
}

void Neighbours::take(uint32_t input) {
  pooled_[input] = 0;
  taken_.push_back(input);
  --remaining_;
}

void Neighbours::giveBack(uint32_t input) {
  pooled_[input] = 1;
  ++remaining_;
}

Neighbours::Partner Neighbours::best(uint32_t input) {
  for (;;) {
    for (const Partner partner : partners_[input]) {
      if (pooled_[partner.input] != 0) return partner;
    }
    refill(input, scratch_);
  }
}

uint32_t Neighbours::anchor() {
  for (const uint32_t input : taken_) settled_[input] = pooled_[input] == 0 ? 1 : 0;
  taken_.clear();
  // Between islands the pool only shrinks, so a stale entry can only be too high.
  for (;;) {
    const Partner top = heap_.front();
    const bool pooled = pooled_[top.input] != 0;
    const float current = pooled ? best(top.input).information : 0;
    if (pooled && current == top.information) return top.input;
    std::pop_heap(heap_.begin(), heap_.end(), worse);
    heap_.pop_back();
    if (!pooled) continue;
    heap_.push_back({top.input, current});
    std::push_heap(heap_.begin(), heap_.end(), worse);
  }
}

}  // namespace espalier::hlta
