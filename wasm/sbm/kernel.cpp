#include "sbm/kernel.hpp"

#include <numeric>

namespace espalier {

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
    const Lanes raise = factor - 1.F;
    const Lanes lower = 1.F / factor - 1.F;
    for (uint32_t i = 0; i < count; ++i) flips[at + i] = {model.word[at + i], raise[i], lower[i]};
  }
}

void Kernel::refreshWord(size_t word) {
  for (uint32_t slot = wordOffsets[word]; slot < wordOffsets[word + 1]; ++slot) {
    taps[slot].weight = model.weight[positions[slot]];
  }
}

void Kernel::fields(std::span<const Lanes> counts, Lanes length, std::span<Lanes> out) const {
  for (size_t j = 0; j < out.size(); ++j) out[j] = length * model.unitBias[j];
  for (size_t k = 0; k < counts.size(); ++k) {
    const Lanes count = counts[k];
    if (bitsOf(count > 0) == 0) continue;
#pragma GCC unroll 4
    for (const Tap tap : tapsOf(k)) out[tap.unit] += count * tap.weight;
  }
}

void Kernel::logits(std::span<const Lanes> hidden, std::span<Lanes> out) const {
  for (size_t k = 0; k < out.size(); ++k) {
    const std::span<const Tap> row = tapsOf(k);
    Lanes even = splat(model.wordBias[k]);
    Lanes odd{};
    size_t i = 0;
    for (; i + 1 < row.size(); i += 2) {
      even += hidden[row[i].unit] * row[i].weight;
      odd += hidden[row[i + 1].unit] * row[i + 1].weight;
    }
    if (i < row.size()) even += hidden[row[i].unit] * row[i].weight;
    out[k] = even + odd;
  }
}

Lanes exponentiate(std::span<Lanes> logits, Lanes& sum) {
  Lanes largest = logits[0];
  for (const Lanes logit : logits) largest = simd::max(largest, logit);
  Lanes total{};
  for (Lanes& logit : logits) {
    // The floor keeps later products from going denormal, which is slow.
    logit = simd::expFrom(logit - largest, -50);
    total += logit;
  }
  sum = total;
  return largest;
}

}  // namespace espalier
