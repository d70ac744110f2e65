#include "steer/edits.hpp"

#include <map>
#include <numeric>
#include <stdexcept>

#include "factors/connect.hpp"
#include "factors/count.hpp"
#include "factors/factorise.hpp"

namespace espalier::steer {
namespace {

using namespace factors;

constexpr size_t kFewestToSplit = 4;
/// Neither half of a split gets less of the documents than this.
constexpr double kSmallerHalf = 0.2;
/// The smaller half gets a word that is this many times as frequent in it.
constexpr float kPlainlyOwn = 1.3F;
/// A factor of the new documents is a new topic if no unit's shares correlate with it this much...
constexpr float kNovel = 0.25F;
/// ...or this much, while the documents bear out more topics than there are.
constexpr float kUnmatched = 0.5F;
/// A unit whose shares sum to less than this many documents is unused.
constexpr float kUnused = 0.5F;

void absorb(PlannedUnit& into, const PlannedUnit& other) {
  std::map<uint32_t, float> sums;
  for (const Cell cell : into.shares) sums[cell.column] += cell.value;
  for (const Cell cell : other.shares) sums[cell.column] += cell.value;
  into.shares.clear();
  for (const auto& [document, share] : sums) into.shares.push_back({document, share});
  into.sources.insert(into.sources.end(), other.sources.begin(), other.sources.end());
  into.pinned.insert(into.pinned.end(), other.pinned.begin(), other.pinned.end());
  into.kept = false;
}

/// Gives each word that the whole unit raised to one half, so that the halves read differently. The
/// smaller half gets those that are plainly its own, and the larger keeps the rest.
void dealWords(const Model& model, const Counts& documents, PlannedUnit& smaller,
               PlannedUnit& larger) {
  const auto ratesOf = [&](const PlannedUnit& plannedUnit) {
    std::vector<float> rates(documents.words(), 0);
    const float size = sizeOf(plannedUnit);
    for (const auto [d, share] : plannedUnit.shares) {
      for (const Entry entry : documents[d]) rates[entry.word] += share / size;
    }
    return rates;
  };
  const std::vector<float> few = ratesOf(smaller);
  const std::vector<float> many = ratesOf(larger);
  const uint32_t unit = larger.sources[0];
  for (uint32_t at = model.offsets[unit]; at < model.offsets[unit + 1]; ++at) {
    const uint32_t word = model.word[at];
    if (model.weight[at] <= 0) continue;
    PlannedUnit& loser = few[word] > kPlainlyOwn * many[word] ? larger : smaller;
    loser.barred.push_back(word);
    std::erase(loser.pinned, word);
  }
}

/// Takes half of `whole` away, by factorising the documents in which it is on.
Task<PlannedUnit> halve(PlannedUnit& whole, std::span<const Cell> holders, const Counts& documents,
                        Work& work) {
  std::vector<uint32_t> rows;
  for (const Cell holder : holders) rows.push_back(holder.column);
  if (rows.size() < kFewestToSplit)
    throw std::invalid_argument("This topic is in too few documents to be split.");
  const Counts own = documents.select(rows);
  const Weighted weighted = co_await weigh(own, work);
  const CountOptions two{.topics = 2};
  Spectrum spectrum = co_await topicSpectrum(own, weighted, two, work);
  Dense words = co_await startFrom(std::move(spectrum), work);
  Factors refined = co_await factorise(weighted, words, work);
  if (refined.words.rows() == 2) words = std::move(refined.words);

  std::vector<std::pair<float, uint32_t>> leans;
  for (size_t i = 0; i < rows.size(); ++i) {
    float lean = 0;
    for (const auto [k, value] : weighted.rows[i]) lean += value * (words[0][k] - words[1][k]);
    leans.emplace_back(lean, rows[i]);
  }
  std::ranges::sort(leans);
  const auto fewest =
      static_cast<std::ptrdiff_t>(std::ceil(kSmallerHalf * static_cast<double>(rows.size())));
  const std::ptrdiff_t border =
      std::clamp(std::ranges::count_if(leans, [](auto lean) { return lean.first < 0; }), fewest,
                 std::ssize(leans) - fewest);
  std::vector<int8_t> side(documents.documents(), -1);
  for (std::ptrdiff_t i = 0; i < std::ssize(leans); ++i) side[leans[i].second] = i < border ? 1 : 0;
  whole.kept = false;
  whole.half = true;
  PlannedUnit half = whole;
  std::erase_if(whole.shares, [&](Cell cell) { return side[cell.column] != 0; });
  std::erase_if(half.shares, [&](Cell cell) { return side[cell.column] != 1; });
  co_return half;
}

/// Adds the documents' factors that no planned unit stands for, and drops the planned units that
/// are unused.
Task<> renew(std::vector<PlannedUnit>& planned, const Counts& documents, Work& work) {
  const Weighted weighted = co_await weigh(documents, work);
  const CountOptions usual;
  Spectrum spectrum = co_await topicSpectrum(documents, weighted, usual, work);
  Dense start = co_await startFrom(std::move(spectrum), work);
  const Factors found = co_await factorise(weighted, std::move(start), work);
  const Sparse loads = (co_await sharpen(found.loads, work)).transposed();

  std::erase_if(planned,
                [](const PlannedUnit& plannedUnit) { return sizeOf(plannedUnit) < kUnused; });
  const size_t old = planned.size();
  Sparse both = sharesOf(planned, documents.documents());
  for (size_t f = 0; f < loads.rows(); ++f) both.append(loads[f]);
  const std::vector<float> alike = correlations(both.transposed(), work.pool());
  std::vector<std::pair<float, size_t>> matches;
  for (size_t f = 0; f < loads.rows(); ++f) {
    const float* row = &alike[(old + f) * both.rows()];
    matches.emplace_back(old > 0 ? *std::max_element(row, row + old) : 0, f);
  }
  std::ranges::sort(matches);
  for (const auto& [match, f] : matches) {
    if (match < (planned.size() < loads.rows() ? kUnmatched : kNovel))
      planned.push_back({.shares = {loads[f].begin(), loads[f].end()}});
  }
  co_return Done{};
}

}  // namespace

Task<std::vector<PlannedUnit>> applyEdits(const Model& model, const Steering& steering,
                                          const Counts& documents, const Sparse& shares,
                                          Work& work) {
  const Sparse byUnit = shares.transposed();
  std::vector<PlannedUnit> planned;
  for (uint32_t j = 0; j < model.units(); ++j) {
    PlannedUnit& plannedUnit =
        planned.emplace_back(PlannedUnit{{j}, true, {byUnit[j].begin(), byUnit[j].end()}});
    for (uint32_t at = model.offsets[j]; at < model.offsets[j + 1]; ++at) {
      if (model.origin[at] == kByUser) plannedUnit.pinned.push_back(model.word[at]);
    }
  }
  for (const auto [unit, word] : steering.add) planned.at(unit).pinned.push_back(word);
  for (const auto [unit, word] : steering.takeOut) {
    planned.at(unit).barred.push_back(word);
    std::erase(planned[unit].pinned, word);
  }

  std::vector<uint8_t> touched(model.units(), 0);
  const auto take = [&](uint32_t unit) -> PlannedUnit& {
    if (std::exchange(touched.at(unit), 1) != 0)
      throw std::invalid_argument("A topic can be merged, split or removed only once in an edit.");
    return planned[unit];
  };
  for (const uint32_t unit : steering.remove) take(unit) = {};
  for (const std::vector<uint32_t>& units : steering.merge) {
    PlannedUnit& first = take(units.at(0));
    for (const uint32_t unit : std::span(units).subspan(1))
      absorb(first, std::exchange(take(unit), {}));
  }
  const Sparse holders = holdersOf(shares);
  for (const uint32_t unit : steering.split) {
    PlannedUnit half = co_await halve(take(unit), holders[unit], documents, work);
    if (sizeOf(half) > sizeOf(planned[unit])) std::swap(half, planned[unit]);
    dealWords(model, documents, half, planned[unit]);
    planned.push_back(std::move(half));
  }
  std::erase_if(planned,
                [](const PlannedUnit& plannedUnit) { return plannedUnit.sources.empty(); });
  if (planned.empty()) throw std::invalid_argument("A model must keep at least one topic.");
  if (steering.renew) co_await renew(planned, documents, work);
  co_return planned;
}

}  // namespace espalier::steer
