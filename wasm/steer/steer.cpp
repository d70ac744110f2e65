#include "steer/steer.hpp"

#include "factors/connect.hpp"
#include "meaning/shares.hpp"

namespace espalier {
namespace {

using steer::PlannedUnit;

/// A new unit's skeleton: the words that it raises and that tell this much of what its first does.
constexpr float kLeastTelling = 0.04F;

void sortByWord(std::vector<Connection>& mask) {
  std::ranges::sort(mask, {}, &Connection::word);
}

/// The unit's own connections, and those that its documents give it among the words that are new.
std::vector<Connection> keptMask(const Start& start, uint32_t unit, std::vector<Connection> found) {
  const Model& model = start.model;
  std::erase_if(found, [&](const Connection& c) { return start.known[c.word] != 0; });
  for (uint32_t at = model.offsets[unit]; at < model.offsets[unit + 1]; ++at)
    found.push_back({model.word[at], model.information[at], 0, model.origin[at] == kSkeleton});
  sortByWord(found);
  return found;
}

void markSkeleton(std::vector<Connection>& mask) {
  float first = 0;
  for (const Connection& c : mask) first = std::max(first, c.lift > 0 ? c.information : 0);
  for (Connection& c : mask) c.skeleton = c.lift > 0 && c.information > kLeastTelling * first;
}

void obey(const PlannedUnit& plannedUnit, std::vector<Connection>& mask) {
  std::erase_if(
      mask, [&](const Connection& c) { return std::ranges::count(plannedUnit.barred, c.word); });
  for (const uint32_t word : plannedUnit.pinned) {
    if (std::ranges::count(mask, word, &Connection::word) == 0) mask.push_back({word, 0, 0, false});
  }
  sortByWord(mask);
}

/// A word in several skeletons goes to the unit that tells most of it.
std::vector<int32_t> ownersOf(const Structure& structure, size_t words) {
  std::vector<int32_t> owner(words, -1);
  std::vector<float> best(words, -1);
  for (int32_t j = 0; j < structure.mask.size(); ++j) {
    for (const Connection& c : structure.mask[j]) {
      if (c.skeleton && c.information > best[c.word])
        std::tie(best[c.word], owner[c.word]) = std::pair(c.information, j);
    }
  }
  return owner;
}

}  // namespace

Start::Start(const Model& from, std::span<const int32_t> matched, size_t words, Steering edits)
    : model{std::vector<float>(words, 0), from.unitBias, from.parent, from.link},
      known(words, 0),
      steering(std::move(edits)) {
  for (size_t k = 0; k < from.words(); ++k) {
    if (matched[k] < 0) continue;
    known.at(matched[k]) = 1;
    model.wordBias[matched[k]] = from.wordBias[k];
  }
  for (size_t j = 0; j < from.units(); ++j) {
    std::vector<std::pair<int32_t, uint32_t>> row;
    for (uint32_t at = from.offsets[j]; at < from.offsets[j + 1]; ++at) {
      if (matched[from.word[at]] >= 0) row.emplace_back(matched[from.word[at]], at);
    }
    std::ranges::sort(row);
    for (const auto& [word, at] : row) {
      model.word.push_back(word);
      model.weight.push_back(from.weight[at]);
      model.origin.push_back(from.origin.at(at));
      model.information.push_back(from.information.at(at));
    }
    model.offsets.push_back(static_cast<uint32_t>(model.word.size()));
  }
  model.check();
}

Task<Steered> steerStructure(const Start& start, const Seeds& seeds, const Counts& counts,
                             std::optional<double> share, Work& work) {
  Pool& pool = work.pool();
  const Counts documents = factors::sampleOf(counts);
  const Kernel kernel(start.model, pool);
  const Division division = co_await divide(kernel, documents, work);
  const Sparse& shares = division.shares;
  std::vector<PlannedUnit> planned =
      co_await steer::applyEdits(start.model, start.steering, documents, shares, work);
  if (!seeds.empty()) co_await steer::gather(planned, seeds, documents, work);

  const auto byDocument = [&](std::span<const PlannedUnit> some) {
    return steer::sharesOf(some, documents.documents()).transposed();
  };
  factors::Forest forest = factors::linkUnits(byDocument(planned), pool);
  Steered result{{.parent = std::move(forest.parent)}, {}};
  for (const uint32_t j : forest.order) result.planned.push_back(std::move(planned[j]));
  const Sparse holders = factors::holdersOf(byDocument(result.planned));

  Structure& structure = result.structure;
  structure.mask.resize(holders.rows());
  const factors::Connector connector(documents, share);
  const std::vector<uint8_t> none(documents.words(), 0);
  pool.each(holders.rows(), [&](size_t j, int) {
    const PlannedUnit& plannedUnit = result.planned[j];
    std::vector<Connection>& mask = structure.mask[j];
    mask = connector.connect(holders[j], none);
    markSkeleton(mask);
    if (plannedUnit.kept) mask = keptMask(start, plannedUnit.sources[0], std::move(mask));
    obey(plannedUnit, mask);
  });
  structure.levels = {ownersOf(structure, documents.words())};
  structure.prevalence = factors::prevalenceOf(holders);
  co_return result;
}

}  // namespace espalier
