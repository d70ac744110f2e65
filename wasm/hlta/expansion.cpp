#include "hlta/expansion.hpp"

#include <algorithm>

#include "hlta/evidence.hpp"

namespace espalier::hlta {
namespace {

constexpr size_t kChunk = 32;

/// One block's posterior over the units: E[h_j | its parent] is linear in the parent, with `slope`.
struct Block {
  LaneArray marginal;
  LaneArray slope;
};

/// P(owner = 1, j = 1 | document) for every unit j. In a binary tree, covariances multiply along
/// paths.
void jointWith(int32_t owner, const Block& block, std::span<const int32_t> parent,
               std::span<const uint8_t> above, std::span<Lanes> out) {
  const LaneArray& on = block.marginal;
  const auto flushed = [](Lanes x) { return simd::select(simd::abs(x) > 1e-12F, x, Lanes{}); };
  Lanes path = splat(1);
  for (int32_t j = owner; j >= 0; j = parent[j]) {
    out[j] = flushed(path * on[j] * (1.F - on[j]));
    path = flushed(path * block.slope[j]);
  }
  for (size_t j = 0; j < out.size(); ++j) {
    if (above[j] == 0) out[j] = flushed(block.slope[j] * out[parent[j]]);
  }
  for (size_t j = 0; j < out.size(); ++j) out[j] += on[j] * on[owner];
}

/// Sums over documents. A row is a word (its documents only), or an owner (all documents).
struct Sums {
  std::vector<float> joint;
  std::vector<float> marginal;
};

void addChunk(int32_t owner, std::span<const uint32_t> owned, std::span<const Block> chunk,
              size_t first, const LatentTree& tree, const Presence& words, Sums& sums) {
  const size_t units = tree.top;
  std::vector<uint8_t> above(units, 0);
  for (int32_t j = owner; j >= 0; j = tree.parent[j]) above[j] = 1;
  LaneArray joints(chunk.size() * units);
  for (size_t b = 0; b < chunk.size(); ++b) {
    jointWith(owner, chunk[b], tree.parent, above, std::span(joints).subspan(b * units, units));
  }
  LaneArray joint(units);
  LaneArray marginal(units);
  const auto addRow = [&](size_t row, const auto& bitsAt) {
    std::fill(joint.begin(), joint.end(), Lanes{});
    std::fill(marginal.begin(), marginal.end(), Lanes{});
    for (size_t b = 0; b < chunk.size(); ++b) {
      const unsigned bits = bitsAt(first + b);
      if (bits == 0) continue;
      const Lanes has = indicator(maskOf(bits));
      for (size_t j = 0; j < units; ++j) {
        joint[j] += joints[b * units + j] * has;
        marginal[j] += chunk[b].marginal[j] * has;
      }
    }
    for (size_t j = 0; j < units; ++j) {
      sums.joint[row * units + j] += simd::sum(joint[j]);
      sums.marginal[row * units + j] += simd::sum(marginal[j]);
    }
  };
  addRow(words.variables() + owner, [](size_t) { return 0xffU; });
  for (const uint32_t word : owned) {
    addRow(word, [&](size_t block) { return words.columns().byte(word, block); });
  }
}

void describe(size_t word, const Sums& sums, const Presence& words, Dependence& result) {
  const size_t units = result.prevalence.size();
  const int32_t owner = result.owner[word];
  const size_t everywhere = (words.variables() + owner) * units;
  const auto all = static_cast<double>(words.documents());
  const double present = words.ones(word);
  const double ownerOn = sums.marginal[everywhere + owner];
  const double ownerPresent = sums.marginal[word * units + owner];
  for (size_t j = 0; j < units; ++j) {
    const size_t at = word * units + j;
    const double on = sums.marginal[everywhere + j];
    const double pair = sums.joint[everywhere + j];
    const double nats = j == owner
                            ? information(ownerPresent, present, on, all)
                            : information(sums.joint[at], ownerPresent, pair, ownerOn) +
                                  information(sums.marginal[at] - sums.joint[at],
                                              present - ownerPresent, on - pair, all - ownerOn);
    result.information[at] = static_cast<float>(std::max(nats, 0.0) / all);
    // One pseudo-document that has the word, shared by prevalence, tames rare words.
    const double with = (sums.marginal[at] + 1) / (on + all / present);
    const double without = (present - sums.marginal[at] + 1) / (all - on + all / present);
    result.lift[at] = static_cast<float>(std::log(with / without));
  }
}

}  // namespace

Task<Dependence> measureDependence(const LatentTree& tree, const Presence& words, Work& work) {
  const size_t units = tree.top;
  Dependence result;
  std::vector<std::vector<uint32_t>> owned(units);
  for (uint32_t word = 0; word < words.variables(); ++word) {
    int32_t latent = tree.wordParent[word];
    while (latent >= static_cast<int32_t>(units)) latent = tree.parent[latent];
    result.owner.push_back(latent);
    if (latent >= 0) owned[latent].push_back(word);
  }

  const Evidence evidence(tree, words, work.pool());
  Sums sums;
  sums.joint.assign((words.variables() + units) * units, 0);
  sums.marginal = sums.joint;
  std::vector<Block> chunk(kChunk);
  std::vector<Beliefs> passes(work.pool().size(), Beliefs(tree.parent.size()));
  const size_t blocks = blocksOf(words.documents());
  for (size_t first = 0; first < blocks; first += kChunk) {
    chunk.resize(std::min(kChunk, blocks - first));
    work.pool().each(chunk.size(), [&](size_t b, int thread) {
      Beliefs& pass = passes[thread];
      evidence.absorb(first + b, pass);
      chunk[b].marginal.resize(units);
      chunk[b].slope.resize(units);
      const Lanes real = indicator(maskOf(evidence.filled(first + b)));
      for (size_t j = 0; j < units; ++j) {
        chunk[b].marginal[j] = pass.on[j] * real;
        chunk[b].slope[j] = pass.givenOn[j] - pass.givenOff[j];
      }
    });
    work.pool().each(units, [&](size_t owner, int) {
      addChunk(static_cast<int32_t>(owner), owned[owner], chunk, first, tree, words, sums);
    });
    work.report(0.8 + 0.2 * static_cast<double>(first) / static_cast<double>(blocks));
    co_await work.pause();
  }

  for (size_t j = 0; j < units; ++j) {
    result.prevalence.push_back(sums.marginal[words.variables() * units + j] /
                                static_cast<float>(words.documents()));
  }
  result.information.assign(words.variables() * units, 0);
  result.lift = result.information;
  constexpr size_t kStep = 512;
  for (size_t first = 0; first < words.variables(); first += kStep) {
    work.pool().each(std::min(kStep, words.variables() - first), [&](size_t i, int) {
      if (result.owner[first + i] >= 0) describe(first + i, sums, words, result);
    });
    co_await work.pause();
  }
  co_return result;
}

}  // namespace espalier::hlta
