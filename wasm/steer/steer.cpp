#include "steer/steer.hpp"

#include "factors/associate.hpp"
#include "factors/connect.hpp"
#include "factors/places.hpp"
#include "factors/weighted.hpp"
#include "meaning/shares.hpp"
#include "steer/regroup.hpp"

namespace espalier {
namespace {

using steer::PlannedUnit;

/// A new unit's skeleton: the words that it raises and that tell this much of what its first does.
constexpr float kLeastTelling = 0.04F;

void sortByWord(std::vector<Connection>& mask) {
  std::ranges::sort(mask, {}, &Connection::word);
}

/// The connections that a unit takes over, and those that its documents give it among new words.
std::vector<Connection> takenMask(const Start& start, const PlannedUnit& unit,
                                  std::vector<Connection> found) {
  const Model& model = start.model;
  std::erase_if(found, [&](const Connection& c) { return start.known[c.word] != 0; });
  for (const auto& [word, weight] : unit.weights) {
    Connection& c = found.emplace_back(Connection{word, 0, 0, false});
    for (const uint32_t ancestor : unit.ancestors) {
      const std::optional<size_t> at = positionOf(model, ancestor, word);
      if (!at) continue;
      c.information = std::max(c.information, model.information[*at]);
      c.skeleton = c.skeleton || model.origin[*at] == kSkeleton;
    }
  }
  return found;
}

/// Takes out the planned units that leave the model.
std::vector<Removed> takeRemoved(std::vector<PlannedUnit>& planned, const Model& old) {
  std::vector<Removed> removed;
  for (const PlannedUnit& unit : planned) {
    if (!unit.removed) continue;
    removed.push_back({old.unitBias[unit.ancestors[0]], std::vector<float>(old.words(), 0)});
    for (const auto& [word, weight] : unit.weights) removed.back().weights[word] = weight;
  }
  std::erase_if(planned, [](const PlannedUnit& unit) { return unit.removed; });
  return removed;
}

void markSkeleton(std::vector<Connection>& mask) {
  float first = 0;
  for (const Connection& c : mask) first = std::max(first, c.lift > 0 ? c.information : 0);
  for (Connection& c : mask) c.skeleton = c.lift > 0 && c.information > kLeastTelling * first;
}

void obey(const PlannedUnit& unit, std::vector<Connection>& mask) {
  std::erase_if(mask, [&](const Connection& c) { return std::ranges::count(unit.barred, c.word); });
  for (const uint32_t word : unit.pinned) {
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

Start::Start(const Model& from, std::span<const int32_t> matched, size_t words)
    : model{std::vector<float>(words, 0), from.unitBias, from.parent, from.link}, known(words, 0) {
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
                             const Vectors* vectors, std::optional<double> share, Work& work) {
  Pool& pool = work.pool();
  const Counts documents = factors::sampleOf(counts);
  const Kernel kernel(start.model, pool);
  const Division division = co_await divide(kernel, documents, work);
  Vectors sampled = vectors != nullptr ? *vectors : Vectors{};
  if (sampled.documents.rows() > 0)
    sampled.documents = sampled.documents.select(factors::sampledRows(counts));
  const bool informed = sampled.documents.rows() + sampled.words.rows() > 0;
  Change change = start.change;
  for (size_t j = start.model.units() - start.removed; j < start.model.units(); ++j)
    change.remove.push_back(j);
  std::vector<PlannedUnit> planned =
      co_await steer::applyEdits(start.model, change, documents, division.shares, sampled, work);
  if (!seeds.lists.empty()) co_await steer::gather(planned, seeds, documents, work);
  Steered result{.removed = takeRemoved(planned, start.model)};

  const Sparse shares = steer::sharesOf(planned, documents.documents());
  const Dense meanings = informed ? factors::meaningsOf(documents, sampled, pool) : Dense();
  const Profiles profiles = co_await profilesOf(shares, documents, meanings, work);
  const Likeness likeness(profiles);
  Tree tree = start.themes.usual > 0 ? steer::keptTree(start.model, start.themes, planned, likeness)
                                     : linkAlong(learnThemes(profiles, pool), likeness);
  for (const uint32_t j : tree.order) result.planned.push_back(std::move(planned[j]));
  result.structure = {.parent = std::move(tree.parent), .themes = std::move(tree.themes)};
  const Sparse parts = steer::sharesOf(result.planned, documents.documents()).transposed();
  const Sparse holders = factors::holdersOf(parts);

  Structure& structure = result.structure;
  // New documents bring rare words, which only their vectors can place.
  const bool associating = informed && change.renew && !share;
  if (associating) structure.mask = factors::associate(documents, parts, sampled.words, pool);
  structure.mask.resize(holders.rows());
  const factors::Connector connector(documents, share);
  const std::vector<uint8_t> none(documents.words(), 0);
  pool.each(holders.rows(), [&](size_t j, int) {
    const PlannedUnit& unit = result.planned[j];
    std::vector<Connection>& mask = structure.mask[j];
    if (!associating) {
      mask = connector.connect(holders[j], none);
      markSkeleton(mask);
    }
    if (!unit.weights.empty()) mask = takenMask(start, unit, std::move(mask));
    obey(unit, mask);
  });
  structure.levels = {ownersOf(structure, documents.words())};
  structure.prevalence = factors::prevalenceOf(holders);
  co_return result;
}

}  // namespace espalier
