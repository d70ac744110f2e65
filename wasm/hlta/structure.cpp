#include "hlta/structure.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "core/streams.hpp"
#include "hlta/expansion.hpp"

namespace espalier {
namespace {

using namespace hlta;

/// The words' presence in all documents, or in a sample that is large enough for the vocabulary.
Presence samplePresence(const Counts& counts, const StructureOptions& options, Pool& pool) {
  std::vector<uint32_t> documents(counts.documents());
  std::iota(documents.begin(), documents.end(), 0);
  const size_t most = std::max(options.sample, size_t{2} * counts.words());
  if (documents.size() > most) {
    Random(options.seed, {kStructureSample}).shuffle(std::span(documents));
    documents.resize(most);
  }
  Columns columns(counts.words(), documents.size());
  pool.ranges(documents.size(), 64, [&](size_t begin, size_t end, int) {
    for (size_t d = begin; d < end; ++d) {
      Random random(options.seed, {kStructureSample, d});
      const double lost = 1 - options.longest / counts.length(documents[d]);
      for (const Entry entry : counts[documents[d]]) {
        if (!(lost > 0) || random.uniform() > std::pow(lost, entry.count))
          columns.set(entry.word, d);
      }
    }
  });
  return {std::move(columns), pool};
}

std::vector<uint8_t> varyingWords(const Presence& words) {
  std::vector<uint8_t> varying(words.variables());
  for (size_t v = 0; v < varying.size(); ++v) {
    varying[v] = words.ones(v) > 0 && words.ones(v) < words.documents() ? 1 : 0;
  }
  if (std::count(varying.begin(), varying.end(), 1) < 2) {
    throw std::invalid_argument(
        "The latent tree is found from words that some documents have and others lack, and fewer "
        "than two words are like that here. Add documents, or split long texts into passages.");
  }
  return varying;
}

Task<> addLevel(LatentTree& tree, const Presence& words, Structure& structure,
                StructureOptions options, Work& work) {
  std::optional<Presence> states;
  if (tree.top > 0) states.emplace(co_await assignTop(tree, words, work), work.pool());
  const Presence& inputs = states ? *states : words;
  std::vector<uint8_t> pooled = states ? std::vector<uint8_t>(tree.top, 1) : varyingWords(words);
  std::vector<Island> islands = co_await findIslands(inputs, std::move(pooled), options, work);
  const Level level = co_await bridge(inputs, std::move(islands), work);
  std::vector<int32_t>& above = structure.levels.emplace_back(inputs.variables(), -1);
  for (size_t latent = 0; latent < level.islands.size(); ++latent) {
    for (const uint32_t member : level.islands[latent].members) {
      above[member] = static_cast<int32_t>(latent);
    }
  }
  tree.stack(level, words.variables());
  co_return Done{};
}

/// The skeleton, then the words of highest conditional mutual information.
std::vector<Connection> connect(size_t unit, const Dependence& dependence, size_t wanted) {
  const size_t units = dependence.prevalence.size();
  std::vector<Connection> all;
  size_t skeleton = 0;
  for (uint32_t word = 0; word < dependence.owner.size(); ++word) {
    const size_t at = word * units + unit;
    const bool own = dependence.owner[word] == unit;
    all.push_back({word, dependence.information[at], dependence.lift[at], own});
    skeleton += own ? 1 : 0;
  }
  const auto end = all.begin() + static_cast<std::ptrdiff_t>(std::max(wanted, skeleton));
  std::nth_element(all.begin(), end, all.end(), [](const Connection& a, const Connection& b) {
    return std::tuple(b.skeleton, b.information, a.word) <
           std::tuple(a.skeleton, a.information, b.word);
  });
  std::sort(all.begin(), end, [](const auto& a, const auto& b) { return a.word < b.word; });
  return {all.begin(), end};
}

/// "On" is the state in which a unit's most informative words are likelier.
void orient(std::vector<Connection>& connections, float& prevalence) {
  float vote = 0;
  for (const Connection& c : connections) {
    if (c.skeleton) vote += c.lift > 0 ? c.information : -c.information;
  }
  if (vote >= 0) return;
  for (Connection& connection : connections) connection.lift = -connection.lift;
  prevalence = 1 - prevalence;
}

}  // namespace

Task<Structure> learnStructure(const Counts& counts, StructureOptions options, Work& work) {
  const Presence words = samplePresence(counts, options, work.pool());
  Structure structure;
  LatentTree tree;
  while (structure.levels.size() < options.levels && tree.top != 1) {
    co_await addLevel(tree, words, structure, options, work);
    work.report(0.4 - 0.1 / static_cast<double>(structure.levels.size()));
  }
  structure.logLikelihood = co_await refine(tree, words, work);

  const Dependence dependence = co_await measureDependence(tree, words, work);
  const auto wanted = static_cast<size_t>(std::lround(options.share * counts.words()));
  structure.parent = tree.parent;
  structure.parent.resize(tree.top);
  structure.prevalence = dependence.prevalence;
  structure.mask.resize(tree.top);
  work.pool().each(tree.top, [&](size_t unit, int) {
    structure.mask[unit] = connect(unit, dependence, wanted);
    orient(structure.mask[unit], structure.prevalence[unit]);
  });
  co_return structure;
}

}  // namespace espalier
