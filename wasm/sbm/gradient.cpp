#include "sbm/gradient.hpp"

namespace espalier {
namespace {

void take(const Block& block, Lanes share, Side& side) {
  const BinaryTree& tree = block.posterior;
  side.counts.resize(block.counts.size());
  side.on.resize(tree.parent.size());
  side.pair.resize(tree.parent.size());
  for (size_t k = 0; k < block.counts.size(); ++k) side.counts[k] = block.counts[k] * share;
  tree.marginals(side.on);
  for (size_t j = 0; j < tree.parent.size(); ++j) {
    side.pair[j] = tree.parent[j] < 0 ? Lanes{} : tree.givenOn[j] * side.on[tree.parent[j]];
  }
}

}  // namespace

void Phases::takeData(const Block& block, Lanes share) {
  take(block, share, data);
  mass = share * block.length;
}

void Phases::takeSamples(const Block& block, Lanes share) {
  take(block, share, model);
}

void Phases::takeChains(const Chains& chains, std::span<const int32_t> parent) {
  const Lanes scale = mass / chains.total();
  model.counts.resize(chains.words().size());
  for (size_t k = 0; k < model.counts.size(); ++k) model.counts[k] = chains.words()[k] * scale;
  model.on = chains.hidden;
  model.pair.resize(parent.size());
  for (size_t j = 0; j < parent.size(); ++j) {
    model.pair[j] = parent[j] < 0 ? Lanes{} : model.on[j] * model.on[parent[j]];
  }
}

Gradient::Gradient(const Model& model)
    : wordBias(model.words()),
      unitBias(model.units()),
      link(model.units()),
      taps(model.connections()),
      mean(model.units()) {}

void Gradient::compute(const Kernel& kernel, std::span<const Phases> batch, Pool& pool) {
  const size_t blocks = batch.size();
  const size_t stride = 2 * blocks;
  hidden_.resize(unitBias.size() * stride);
  Lanes mass{};
  for (const Phases& phases : batch) mass += phases.mass;
  pool.ranges(unitBias.size(), 8, [&](size_t begin, size_t end, int) {
    for (size_t j = begin; j < end; ++j) {
      Lanes data{};
      Lanes model{};
      Lanes pair{};
      for (size_t b = 0; b < blocks; ++b) {
        const Phases& phases = batch[b];
        hidden_[j * stride + b] = phases.data.on[j];
        hidden_[j * stride + blocks + b] = -phases.model.on[j];
        data += phases.mass * phases.data.on[j];
        model += phases.mass * phases.model.on[j];
        pair += phases.mass * (phases.data.pair[j] - phases.model.pair[j]);
      }
      unitBias[j] = simd::sum(data - model);
      link[j] = simd::sum(pair);
      mean[j] = simd::sum(data) / simd::sum(mass);
    }
  });

  pool.ranges(wordBias.size(), 32, [&](size_t begin, size_t end, int) {
    // A word's counts in the blocks that have it: few on the data's side, all on the model's.
    LaneArray counts(stride);
    std::vector<uint32_t> where(stride);
    for (size_t k = begin; k < end; ++k) {
      size_t used = 0;
      Lanes total{};
      for (uint32_t b = 0; b < stride; ++b) {
        counts[used] = b < blocks ? batch[b].data.counts[k] : batch[b - blocks].model.counts[k];
        total += b < blocks ? counts[used] : -counts[used];
        where[used] = b;
        used += bitsOf(counts[used] > 0) != 0 ? 1 : 0;
      }
      wordBias[k] = simd::sum(total);
      const uint32_t last = kernel.wordOffsets[k + 1];
      // Four units at a time share each load of the counts.
      for (uint32_t slot = kernel.wordOffsets[k]; slot < last; slot += 4) {
        const Lanes* rows[4];
        for (uint32_t i = 0; i < 4; ++i) {
          rows[i] = &hidden_[kernel.taps[std::min(slot + i, last - 1)].unit * stride];
        }
        Lanes sums[4] = {};
        for (size_t b = 0; b < used; ++b) {
          for (int i = 0; i < 4; ++i) sums[i] += counts[b] * rows[i][where[b]];
        }
        for (uint32_t i = 0; i < 4 && slot + i < last; ++i) taps[slot + i] = simd::sum(sums[i]);
      }
    }
  });
}

}  // namespace espalier
