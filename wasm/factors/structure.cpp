#include "factors/structure.hpp"

#include "factors/connect.hpp"
#include "factors/factorise.hpp"
#include "factors/likelihood.hpp"

namespace espalier {
namespace {

using namespace factors;

/// A factor owns the words that it loads most, down to this share of its first word's load.
constexpr float kLeastOwned = 0.1F;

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

  const Forest forest = linkUnits(co_await sharpen(found.loads, work), pool);
  const Sparse unordered = holdersOf(found.loads);
  Sparse holders(documents.documents());
  for (const uint32_t unit : forest.order) holders.append(unordered[unit]);
  Structure structure{.levels = {ownersOf(found.words.select(forest.order))},
                      .parent = forest.parent,
                      .featureless = featureless};
  structure.mask.resize(holders.rows());
  const Connector connector(documents, options.share);
  pool.each(holders.rows(), [&](size_t j, int) {
    std::vector<uint8_t> own;
    for (const int32_t owner : structure.levels[0]) own.push_back(owner == j ? 1 : 0);
    structure.mask[j] = connector.connect(holders[j], own);
  });
  co_await work.pause();
  countTables(structure, holders, documents, pool);
  co_return structure;
}

}  // namespace espalier
