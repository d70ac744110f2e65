#include "sbm/gradient.hpp"

namespace espalier {
namespace {

/// The weights' gradient is summed in 16-bit integers: this stands for an expectation of 1, and for
/// all of a word's counts on its larger side. The rounding is far below a batch's own noise.
constexpr float kWhole = 32'000;

/// A word's counts on both sides, in the blocks that have it.
struct Column {
  explicit Column(size_t most) : counts(most), where(most) {}

  std::vector<Shorts> counts;
  /// Each one's block, counting the model's first.
  std::vector<uint32_t> where;
  size_t size = 0;
  /// So many of the first are blocks 0, 1, 2 and so on.
  size_t straight = 0;
};

/// For each tap, `scale` times the sum of the counts times its unit's expectations. `first` is unit
/// 0's expectations, and the other units' follow.
[[gnu::noinline]] void correlate(const Column& column, std::span<const Shorts> first,
                                 std::span<const Kernel::Tap> taps, float scale, float* out) {
  // Four units at a time share each load of the counts, and one sum across lanes.
  constexpr size_t kAtOnce = 4;
  const Shorts* counts = column.counts.data();
  const uint32_t* where = column.where.data();
  const size_t size = column.size;
  const size_t straight = column.straight / 2 * 2;
  for (size_t at = 0; at < taps.size(); at += kAtOnce) {
    const Shorts* rows[kAtOnce];
    for (size_t i = 0; i < kAtOnce; ++i)
      rows[i] = first.data() + taps[std::min(at + i, taps.size() - 1)].unit * first.size();
    Shorts sums[kAtOnce] = {};
#pragma GCC unroll 1
    for (size_t b = 0; b != straight; b += 2) {
      for (size_t i = 0; i < kAtOnce; ++i)
        sums[i] +=
            pairProducts(counts[b], rows[i][b]) + pairProducts(counts[b + 1], rows[i][b + 1]);
    }
#pragma GCC unroll 1
    for (size_t b = straight; b != size; ++b) {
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

/// One side of a batch, word by word, for a group of words.
class Holders {
 public:
  Holders(std::span<const Phases> batch, Side Phases::* side, size_t group)
      : counts_(batch.size()), lists_((kGroup + 1) * batch.size()) {
    for (const Phases& phases : batch) everywhere_ &= (phases.*side).counts.presentIn(group);
    for (uint32_t b = 0; b < batch.size(); ++b) {
      const LaneCounts& counts = (batch[b].*side).counts;
      counts_[b] = counts.data();
      lists_[kGroup * batch.size() + b] = b;
      for (uint32_t bits = counts.presentIn(group) & ~everywhere_; bits != 0; bits &= bits - 1) {
        const int i = std::countr_zero(bits);
        lists_[i * batch.size() + sizes_[i]++] = b;
      }
    }
  }

  /// The blocks that have a word, or all if most do, since those are quicker to go through.
  [[nodiscard]] std::span<const uint32_t> of(size_t word) const {
    const size_t i = word % kGroup;
    const size_t all = counts_.size();
    if ((everywhere_ >> i & 1) != 0 || 3 * sizes_[i] > 2 * all) return std::span(lists_).last(all);
    return std::span(lists_).subspan(i * all, sizes_[i]);
  }

  [[nodiscard]] Lanes total(size_t word) const {
    Lanes sum{};
    for (const uint32_t b : of(word)) sum += counts_[b][word];
    return sum;
  }

  /// Appends a word's counts, with this side's blocks numbered from `first`.
  void append(size_t word, float scale, uint32_t first, Column& column) const {
    const std::span<const uint32_t> blocks = of(word);
    const Lanes* const* from = counts_.data();
    Shorts* counts = column.counts.data() + column.size;
    uint32_t* where = column.where.data() + column.size;
    for (const uint32_t b : blocks) {
      *counts++ = toShorts(scale * from[b][word]);
      *where++ = first + b;
    }
    column.size += blocks.size();
    if (column.size == first + counts_.size()) column.straight = column.size;
  }

 private:
  static constexpr size_t kGroup = LaneCounts::kGroup;

  std::vector<const Lanes*> counts_;
  /// A list of blocks for each word of the group, and then one of all.
  std::vector<uint32_t> lists_;
  std::array<size_t, kGroup> sizes_{};
  uint32_t everywhere_ = ~0U;
};

}  // namespace

void Side::take(std::span<const TokenChain> chains, Observed TokenChain::* end, Lanes share,
                const Model& model) {
  if (counts.words() != model.words()) counts = LaneCounts(model.words());
  counts.clear();
  on.assign(model.units(), Lanes{});
  pair.assign(model.units(), Lanes{});
  for (size_t lane = 0; lane < chains.size(); ++lane) {
    const Observed& seen = chains[lane].*end;
    const float own = share[lane];
    for (const auto [word, count] : seen.tokens) counts.add(word, lane, own * count);
    for (size_t j = 0; j < on.size(); ++j) {
      floatsOf(on)[j * kLanes + lane] = seen.on[j];
      floatsOf(pair)[j * kLanes + lane] = seen.pair[j];
    }
  }
}

void Phases::takeData(const Block& block, Lanes share) {
  const BinaryTree& tree = block.posterior;
  data.counts.assign(block.counts, share);
  data.on.resize(tree.parent.size());
  data.pair.resize(tree.parent.size());
  tree.marginals(data.on);
  for (size_t j = 0; j < tree.parent.size(); ++j) {
    data.pair[j] = tree.parent[j] < 0 ? Lanes{} : tree.givenOn[j] * data.on[tree.parent[j]];
  }
  mass = share * block.length;
}

void Phases::takeChains(const Chains& chains, std::span<const int32_t> parent) {
  model.counts.assign(chains.words(), mass / chains.total());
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
        hidden_[j * stride + blocks + b] = toShorts(kWhole * phases.data.on[j]);
        hidden_[j * stride + b] = toShorts(-kWhole * phases.model.on[j]);
        data += phases.mass * phases.data.on[j];
        model += phases.mass * phases.model.on[j];
        pair += phases.mass * (phases.data.pair[j] - phases.model.pair[j]);
      }
      unitBias[j] = simd::sum(data - model);
      link[j] = simd::sum(pair);
      mean[j] = simd::sum(data) / simd::sum(mass);
    }
  });

  pool.ranges(wordBias.size(), LaneCounts::kGroup, [&](size_t begin, size_t end, int) {
    const Holders data(batch, &Phases::data, begin / LaneCounts::kGroup);
    const Holders model(batch, &Phases::model, begin / LaneCounts::kGroup);
    Column column(stride);
    for (size_t k = begin; k < end; ++k) {
      const Lanes seen = data.total(k);
      const Lanes expected = model.total(k);
      wordBias[k] = simd::sum(seen - expected);
      const float scale = kWhole / std::max({simd::sum(seen), simd::sum(expected), 1e-20F});
      column.size = column.straight = 0;
      model.append(k, scale, 0, column);
      data.append(k, scale, blocks, column);
      correlate(column, {hidden_.data(), stride}, kernel.tapsOf(k), 1 / scale / kWhole,
                taps.data() + kernel.wordOffsets[k]);
    }
  });
}

}  // namespace espalier
