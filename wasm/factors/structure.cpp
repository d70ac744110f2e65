#include "factors/structure.hpp"

#include "factors/bursts.hpp"
#include "factors/connect.hpp"
#include "factors/factorise.hpp"
#include "themes/tree.hpp"

namespace espalier {
namespace {

using namespace factors;

/// A factor owns the words that it loads most, down to this share of its first word's load.
constexpr float kLeastOwned = 0.1F;
/// The words of a burst's unit. More gain nothing, and one alone would give no topic to read.
constexpr size_t kBurstRoom = 24;
/// A burst's word is in all of its documents by construction, which overstates its lift.
constexpr float kMostBurstLift = 3;

std::vector<int32_t> ownersOf(const Dense& words) {
  std::vector<int32_t> owner(words.columns(), -1);
  std::vector<float> best(words.columns(), 0);
  for (int32_t j = 0; j < words.rows(); ++j) {
    const float least = kLeastOwned * std::ranges::max(words[j]);
    for (size_t k = 0; k < owner.size(); ++k) {
      if (words[j][k] <= best[k]) continue;
      best[k] = words[j][k];
      owner[k] = best[k] > least ? j : -1;
    }
  }
  return owner;
}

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

Task<Structure> learnFactors(const Counts& counts, FactorOptions options, Work& work) {
  Pool& pool = work.pool();
  const Counts documents = sampleOf(counts);
  const Weighted weighted = co_await weigh(documents, work);
  work.report(0.05);
  Spectrum spectrum = co_await topicSpectrum(documents, weighted, options.count, work);
  const bool featureless = !options.count.topics && spectrum.values.size() == 1;
  work.report(0.35);
  Dense start = co_await startFrom(std::move(spectrum), work);
  const Factors found = co_await factorise(weighted, std::move(start), work);

  const size_t broad = found.words.rows();
  const Bursts bursts = findBursts(documents, featureless ? 0 : options.bursts);
  const Sparse loads = beside(co_await sharpen(found.loads, work), bursts.loads);
  const Tree tree = co_await growTree(loads, documents, work);
  const Sparse unordered[] = {holdersOf(found.loads), bursts.loads.transposed()};
  Sparse holders(documents.documents());
  std::vector<int32_t> place(tree.order.size());
  for (const uint32_t unit : tree.order) {
    place[unit] = static_cast<int32_t>(holders.rows());
    holders.append(unit < broad ? unordered[0][unit] : unordered[1][unit - broad]);
  }
  std::vector<int32_t> owners = ownersOf(found.words);
  for (size_t i = 0; i < bursts.words.size(); ++i)
    owners[bursts.words[i]] = static_cast<int32_t>(broad + i);
  for (int32_t& owner : owners) owner = owner < 0 ? -1 : place[owner];

  Structure structure{
      .levels = {owners}, .parent = tree.parent, .themes = tree.themes, .featureless = featureless};
  structure.mask.resize(holders.rows());
  const Connector connector(documents, options.share, options.count.detail);
  const Connector narrow = options.share ? connector : connector.narrowed(kBurstRoom);
  pool.each(holders.rows(), [&](size_t j, int) {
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
