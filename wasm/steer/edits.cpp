#include "steer/edits.hpp"

#include <stdexcept>

#include "factors/units.hpp"
#include "steer/split.hpp"

namespace espalier::steer {
namespace {

using namespace factors;

/// A unit of the new documents is a new topic if no unit's shares correlate with it this much...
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
  // It raises each word as much as either did, and lowers none that only one did.
  std::erase_if(into.weights, [&](const auto& one) {
    return one.second < 0 && !other.weights.contains(one.first);
  });
  for (const auto& [word, weight] : other.weights) {
    if (weight > 0 || into.weights.contains(word)) {
      float& larger = into.weights.try_emplace(word, weight).first->second;
      larger = std::max(larger, weight);
    }
  }
  into.ancestors.insert(into.ancestors.end(), other.ancestors.begin(), other.ancestors.end());
  into.pinned.insert(into.pinned.end(), other.pinned.begin(), other.pinned.end());
  // A word that was taken out of one part is still the other's.
  into.barred.clear();
  into.reshaped = true;
}

/// A unit that raised a new topic's words in passing would otherwise keep many of its documents.
void yieldTo(PlannedUnit& unit, std::span<const float> taken, std::span<const uint8_t> owned) {
  for (Cell& cell : unit.shares) cell.value *= std::max(1e-3F, 1 - taken[cell.column]);
  std::erase_if(unit.weights, [&](const auto& one) {
    return one.second > 0 && owned[one.first] != 0 &&
           std::ranges::count(unit.pinned, one.first) == 0;
  });
}

/// Adds the units of a fresh fit that no planned unit stands for, and drops the planned units that
/// are unused.
Task<> renew(std::vector<PlannedUnit>& planned, const Counts& documents, const Vectors& vectors,
             Work& work) {
  const CountOptions usual;
  const Units found = co_await findUnits(documents, vectors, usual, work);
  const Sparse loads = found.shares.transposed();

  std::erase_if(planned, [](const PlannedUnit& unit) { return sizeOf(unit) < kUnused; });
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
  std::vector<float> taken(documents.documents(), 0);
  std::vector<uint8_t> owned(documents.words(), 0);
  for (const auto& [match, f] : matches) {
    if (loads[f].empty() || match >= (planned.size() < loads.rows() ? kUnmatched : kNovel))
      continue;
    planned.push_back({.shares = {loads[f].begin(), loads[f].end()}});
    for (const Cell cell : loads[f]) taken[cell.column] += cell.value;
    for (size_t k = 0; k < owned.size(); ++k) owned[k] |= found.owners[k] == f ? 1 : 0;
  }
  for (PlannedUnit& unit : std::span(planned).first(old)) {
    if (!unit.removed) yieldTo(unit, taken, owned);
  }
  co_return Done{};
}

}  // namespace

Task<std::vector<PlannedUnit>> applyEdits(const Model& model, const Change& change,
                                          const Counts& documents, const Sparse& shares,
                                          const Vectors& vectors, Work& work) {
  const Sparse byUnit = shares.transposed();
  std::vector<PlannedUnit> planned;
  for (uint32_t j = 0; j < model.units(); ++j) {
    PlannedUnit& unit =
        planned.emplace_back(PlannedUnit{{j}, {byUnit[j].begin(), byUnit[j].end()}});
    for (uint32_t at = model.offsets[j]; at < model.offsets[j + 1]; ++at) {
      unit.weights[model.word[at]] = model.weight[at];
      if (model.origin[at] == kByUser) unit.pinned.push_back(model.word[at]);
    }
  }
  for (const auto [unit, word] : change.takeOut) {
    planned.at(unit).barred.push_back(word);
    std::erase(planned[unit].pinned, word);
  }
  for (const auto [unit, word] : change.add) planned.at(unit).pinned.push_back(word);

  std::vector<uint8_t> touched(model.units(), 0);
  const auto take = [&](uint32_t unit) -> PlannedUnit& {
    if (std::exchange(touched.at(unit), 1) != 0)
      throw std::invalid_argument("A topic can be merged, split or removed only once in an edit.");
    return planned[unit];
  };
  for (const uint32_t unit : change.remove) take(unit).removed = true;
  for (std::vector<uint32_t> units : change.merge) {
    std::ranges::stable_sort(units, std::greater{},
                             [&](uint32_t j) { return sizeOf(planned.at(j)); });
    PlannedUnit& first = take(units.at(0));
    for (const uint32_t unit : std::span(units).subspan(1))
      absorb(first, std::exchange(take(unit), {}));
  }
  for (const uint32_t unit : change.split) {
    PlannedUnit half = halve(take(unit), model, shares, documents);
    planned.push_back(std::move(half));
    co_await work.pause();
  }
  std::erase_if(planned, [](const PlannedUnit& unit) { return unit.ancestors.empty(); });
  if (change.renew) co_await renew(planned, documents, vectors, work);
  if (std::ranges::all_of(planned, &PlannedUnit::removed))
    throw std::invalid_argument("A model must keep at least one topic.");
  co_return planned;
}

}  // namespace espalier::steer
