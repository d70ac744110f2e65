#include "sbm/gradient.hpp"

namespace espalier {
namespace {

/// The weights' gradient is summed in 16-bit integers: this stands for an expectation of 1, and for
/// all of a word's counts on its larger side. The rounding is far below a batch's own noise.
constexpr float kWhole = 32'000;

/// For each tap, `scale` times Σ counts[i] times its unit's expectation in block where[i]. `first`
/// is unit 0's expectations, and the other units' follow.
[[gnu::noinline]] void correlate(std::span<const Shorts> counts, const uint32_t* where,
                                 std::span<const Shorts> first, std::span<const Kernel::Tap> taps,
                                 float scale, float* out) {
  // Four units at a time share each load of the counts, and one sum across lanes.
  constexpr size_t kAtOnce = 4;
  for (size_t at = 0; at < taps.size(); at += kAtOnce) {
    const Shorts* rows[kAtOnce];
    for (size_t i = 0; i < kAtOnce; ++i)
      rows[i] = first.data() + taps[std::min(at + i, taps.size() - 1)].unit * first.size();
    Shorts sums[kAtOnce] = {};
#pragma GCC unroll 1
    for (size_t b = 0; b < counts.size(); ++b) {
      for (size_t i = 0; i < kAtOnce; ++i) sums[i] += pairProducts(counts[b], rows[i][where[b]]);
    }
    const auto fold = [](Shorts a, Shorts b) {
      return __builtin_shufflevector(a, b, 0, 2, 4, 6) + __builtin_shufflevector(a, b, 1, 3, 5, 7);
    };
    const Shorts totals = fold(fold(sums[0], sums[1]), fold(sums[2], sums[3]));
    const simd::F4 scaled = scale * __builtin_convertvector(totals, simd::F4);
    if (at + kAtOnce <= taps.size()) {
      simd::store(out + at, scaled);
    } else {
      for (size_t i = 0; at + i < taps.size(); ++i) out[at + i] = scaled[i];
    }
  }
}

}  // namespace

void Side::take(std::span<const TokenChain> chains, Observed TokenChain::* end, Lanes share,
                const Model& model) {
  counts.assign(model.words(), Lanes{});
  on.assign(model.units(), Lanes{});
  pair.assign(model.units(), Lanes{});
  for (size_t lane = 0; lane < chains.size(); ++lane) {
    const Observed& seen = chains[lane].*end;
    const float own = share[lane];
    for (const auto [word, count] : seen.tokens)
      floatsOf(counts)[size_t{word} * kLanes + lane] += own * count;
    for (size_t j = 0; j < on.size(); ++j) {
      floatsOf(on)[j * kLanes + lane] = seen.on[j];
      floatsOf(pair)[j * kLanes + lane] = seen.pair[j];
    }
  }
}

void Phases::takeData(const Block& block, Lanes share) {
  const BinaryTree& tree = block.posterior;
  data.counts.resize(block.counts.size());
  data.on.resize(tree.parent.size());
  data.pair.resize(tree.parent.size());
  for (size_t k = 0; k < block.counts.size(); ++k) data.counts[k] = block.counts[k] * share;
  tree.marginals(data.on);
  for (size_t j = 0; j < tree.parent.size(); ++j) {
    data.pair[j] = tree.parent[j] < 0 ? Lanes{} : tree.givenOn[j] * data.on[tree.parent[j]];
  }
  mass = share * block.length;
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
        hidden_[j * stride + b] = toShorts(kWhole * phases.data.on[j]);
        hidden_[j * stride + blocks + b] = toShorts(-kWhole * phases.model.on[j]);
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
    std::vector<Shorts> counts(stride);
    std::vector<uint32_t> where(stride);
    for (size_t k = begin; k < end; ++k) {
      Lanes data{};
      Lanes model{};
      for (const Phases& phases : batch) {
        data += phases.data.counts[k];
        model += phases.model.counts[k];
      }
      wordBias[k] = simd::sum(data - model);
      const float scale = kWhole / std::max({simd::sum(data), simd::sum(model), 1e-20F});
      size_t used = 0;
      const auto take = [&](Lanes lanes, uint32_t block) {
        counts[used] = toShorts(scale * lanes);
        where[used] = block;
        used += anyOf(counts[used]) ? 1 : 0;
      };
      for (uint32_t b = 0; b < blocks; ++b) take(batch[b].data.counts[k], b);
      for (uint32_t b = 0; b < blocks; ++b) take(batch[b].model.counts[k], blocks + b);
      correlate({counts.data(), used}, where.data(), {hidden_.data(), stride}, kernel.tapsOf(k),
                1 / scale / kWhole, taps.data() + kernel.wordOffsets[k]);
    }
  });
}

}  // namespace espalier
