#include "factors/structure.hpp"

#include "factors/bursts.hpp"
#include "factors/connect.hpp"
#include "factors/units.hpp"
#include "themes/tree.hpp"

namespace espalier {
namespace {

using namespace factors;

/// The words of a burst's unit. More gain nothing, and one alone would give no topic to read.
constexpr size_t kBurstRoom = 24;
/// A burst's word is in all of its documents by construction, which overstates its lift.
constexpr float kMostBurstLift = 3;

/// The columns of `left`, and then those of `right`.
Sparse beside(const Sparse& left, const Sparse& right) {
  Sparse both(left.columns() + right.columns());
  std::vector<Cell> row;
  for (size_t d = 0; d < left.rows(); ++d) {
    row.assign(left[d].begin(), left[d].end());
    for (const auto [column, value] : right[d])
      row.push_back({static_cast<uint32_t>(left.columns() + column), value});
    both.append(row);
  }
  return both;
}

}  // namespace

Task<Structure> learnFactors(const Counts& counts, FactorOptions options, Work& work,
                             Vectors vectors) {
  Pool& pool = work.pool();
  const std::vector<uint32_t> rows = sampledRows(counts);
  const Counts documents = thinned(counts.select(rows), pool);
  if (vectors.documents.rows() > 0) vectors.documents = vectors.documents.select(rows);
  Units found = co_await findUnits(documents, std::move(vectors), options.count, work);
  const bool featureless = found.featureless;

  const size_t broad = found.holders.rows();
  const Bursts bursts = findBursts(documents, featureless ? 0 : options.bursts);
  const Sparse loads = beside(found.shares, bursts.loads);
  const Tree tree = co_await growTree(loads, documents, found.meanings, work);
  const Sparse unordered[] = {std::move(found.holders), bursts.loads.transposed()};
  Sparse holders(documents.documents());
  std::vector<int32_t> place(tree.order.size());
  for (const uint32_t unit : tree.order) {
    place[unit] = static_cast<int32_t>(holders.rows());
    holders.append(unit < broad ? unordered[0][unit] : unordered[1][unit - broad]);
  }
  std::vector<int32_t> owners = std::move(found.owners);
  for (size_t i = 0; i < bursts.words.size(); ++i)
    owners[bursts.words[i]] = static_cast<int32_t>(broad + i);
  for (int32_t& owner : owners) owner = owner < 0 ? -1 : place[owner];

  Structure structure{.levels = {owners},
                      .parent = tree.parent,
                      .themes = tree.themes,
                      .featureless = featureless,
                      .informed = !found.mask.empty(),
                      .clear = found.clear};
  structure.mask.resize(holders.rows());
  const Connector connector(documents, options.share, options.count.detail);
  const Connector narrow = options.share ? connector : connector.narrowed(kBurstRoom);
  pool.each(holders.rows(), [&](size_t j, int) {
    if (tree.order[j] < found.mask.size() && !options.share) {
      structure.mask[j] = std::move(found.mask[tree.order[j]]);
      return;
    }
    std::vector<uint8_t> own;
    for (const int32_t owner : structure.levels[0]) own.push_back(owner == j ? 1 : 0);
    const bool burst = tree.order[j] >= broad;
    structure.mask[j] = (burst ? narrow : connector).connect(holders[j], own);
    for (Connection& c : structure.mask[j]) {
      if (burst && c.skeleton) c.lift = std::min(c.lift, kMostBurstLift);
    }
  });
  structure.prevalence = prevalenceOf(holders);
  co_return structure;
}

}  // namespace espalier
