#include "sbm/kernel.hpp"

#include <numeric>

namespace espalier {
namespace {

[[gnu::noinline]] void addToLane(float* out, std::span<const uint32_t> words,
                                 const float* weights) {
#pragma GCC unroll 4
  for (size_t i = 0; i < words.size(); ++i) out[size_t{words[i]} * kLanes] += weights[i];
}

[[gnu::noinline]] void addToLanes(Lanes* out, std::span<const uint32_t> words, const float* weights,
                                  const Lanes& hidden) {
  const Lanes on = hidden;
#pragma GCC unroll 4
  for (size_t i = 0; i < words.size(); ++i) out[words[i]] += on * weights[i];
}

}  // namespace

Kernel::Kernel(const Model& source, Pool& pool)
    : model(source),
      flips(source.connections()),
      wordOffsets(source.words() + 1, 0),
      taps(source.connections()),
      positions(source.connections()) {
  for (const uint32_t word : model.word) ++wordOffsets[word + 1];
  std::partial_sum(wordOffsets.begin(), wordOffsets.end(), wordOffsets.begin());
  std::vector<uint32_t> next = wordOffsets;
  for (uint32_t unit = 0; unit < model.units(); ++unit) {
    for (uint32_t at = model.offsets[unit]; at < model.offsets[unit + 1]; ++at) {
      const uint32_t slot = next[model.word[at]]++;
      taps[slot] = {unit, model.weight[at]};
      positions[slot] = at;
    }
  }
  pool.each(model.units(), [&](size_t unit, int) { refreshUnit(unit); });
}

void Kernel::refreshUnit(size_t unit) {
  const uint32_t end = model.offsets[unit + 1];
  for (uint32_t at = model.offsets[unit]; at < end; at += kLanes) {
    const uint32_t count = std::min<uint32_t>(kLanes, end - at);
    const Lanes factor = simd::exp(loadSome(&model.weight[at], count));
    const Lanes raise = factor - loaded<1.F>;
    const Lanes lower = loaded<1.F> / factor - loaded<1.F>;
    for (uint32_t i = 0; i < count; ++i)
      flips[at + i] = {model.word[at + i] * uint32_t{sizeof(Lanes)}, raise[i], lower[i]};
  }
}

void Kernel::fields(const LaneCounts& counts, Lanes length, std::span<Lanes> out) const {
  for (size_t j = 0; j < out.size(); ++j) out[j] = length * model.unitBias[j];
  counts.eachWord([&](size_t k) {
    const Lanes count = counts[k];
#pragma GCC unroll 4
    for (const Tap tap : tapsOf(k)) out[tap.unit] += count * tap.weight;
  });
}

void Kernel::logits(std::span<const Lanes> hidden, std::span<Lanes> out) const {
  std::ranges::transform(model.wordBias, out.begin(), splat);
  for (size_t j = 0; j < hidden.size(); ++j) {
    // Most units are on in no lane, or in one.
    const unsigned on = bitsOf(hidden[j] > 0);
    const uint32_t first = model.offsets[j];
    const std::span<const uint32_t> words(model.word.data() + first, model.offsets[j + 1] - first);
    if (std::has_single_bit(on)) {
      addToLane(reinterpret_cast<float*>(out.data()) + std::countr_zero(on), words,
                model.weight.data() + first);
    } else if (on != 0) {
      addToLanes(out.data(), words, model.weight.data() + first, hidden[j]);
    }
  }
}

Lanes exponentiate(std::span<Lanes> logits, Lanes& sum) {
  Lanes largest = logits[0];
  for (const Lanes logit : logits) largest = simd::max(largest, logit);
  Lanes total{};
  for (Lanes& logit : logits) {
    // The floor keeps later products from going denormal, which is slow.
    logit = simd::expFrom<-50.F>(logit - largest);
    total += logit;
  }
  sum = total;
  return largest;
}

}  // namespace espalier
