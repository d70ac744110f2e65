#include "sbm/tokens.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace espalier {
namespace {

using simd::F4;

constexpr uint32_t kRun = 16;
constexpr size_t kWordsPerShare = 4;
constexpr uint32_t kAtOnce = 8 * kLanes;

F4 runningSums(F4 x) {
  x += __builtin_shufflevector(F4{}, x, 0, 4, 5, 6);
  return x + __builtin_shufflevector(F4{}, x, 0, 1, 4, 5);
}

/// How many of a run of sums do not exceed the target.
uint32_t passed(const float* sums, float target) {
  simd::Mask<F4> count{};
  for (uint32_t i = 0; i < kRun; i += 4) count += simd::load<F4>(sums + i) <= target;
  count += __builtin_shufflevector(count, count, 2, 3, 0, 1);
  count += __builtin_shufflevector(count, count, 1, 0, 3, 2);
  return -count[0];
}

}  // namespace

TokenSampler::TokenSampler(size_t words)
    : words_(static_cast<uint32_t>(words)),
      padded_((words + kRun - 1) / kRun * kRun),
      sums_(padded_ + kRun, std::numeric_limits<float>::infinity()),
      guide_(padded_ / kWordsPerShare + 2),
      counts_(words, 0),
      seen_(words + 1) {}

void TokenSampler::pad(std::span<const float> logits, std::vector<float>& out) const {
  out.assign(logits.begin(), logits.end());
  out.resize(padded_, -1e30F);
}

float TokenSampler::prepare(std::span<const float> logits) {
  Lanes peaks[2] = {splat(-1e30F), splat(-1e30F)};
  for (size_t at = 0; at < logits.size(); at += size_t{2} * kLanes) {
    peaks[0] = simd::max(peaks[0], simd::load<Lanes>(&logits[at]));
    peaks[1] = simd::max(peaks[1], simd::load<Lanes>(&logits[at + kLanes]));
  }
  float peak = -1e30F;
  for (int lane = 0; lane < kLanes; ++lane) peak = std::max({peak, peaks[0][lane], peaks[1][lane]});

  float* sums = sums_.data();
  for (size_t at = 0; at < logits.size(); at += kLanes) {
    // In this order `max` also removes a NaN, which would lead outside the tables.
    const Lanes below = simd::max(splat(-50), simd::load<Lanes>(&logits[at]) - peak);
    simd::store(sums + at, simd::expFrom<-50.F>(below));
  }
  F4 before{};
  for (size_t at = 0; at < logits.size(); at += 4) {
    const F4 own = runningSums(simd::load<F4>(sums + at));
    simd::store(sums + at, before + own);
    before += __builtin_shufflevector(own, own, 3, 3, 3, 3);
  }
  const float total = before[0];

  std::fill(guide_.begin(), guide_.end(), 0);
  uint32_t* guide = guide_.data();
  const float scale = static_cast<float>(guide_.size() - 2) / total;
  for (uint32_t word = kRun / 2; word < logits.size(); word += kRun / 2) {
    guide[static_cast<int32_t>(sums[word - 1] * scale) + 1] = word;
  }
  uint32_t last = 0;
  for (uint32_t& word : guide_) word = last = std::max(last, word);
  return total;
}

void TokenSampler::draw(std::span<const float> logits, uint32_t length, LaneRandom& random,
                        std::vector<Token>& out) {
  const float total = prepare(logits);
  const uint32_t lastWord = words_ - 1;
  const float scale = static_cast<float>(guide_.size() - 2) / total;
  const float* sums = sums_.data();
  const uint32_t* guide = guide_.data();
  uint32_t* counts = counts_.data();
  uint32_t* seen = seen_.data();
  uint32_t distinct = 0;
  // Each loop is short and all but free of branches, so that its turns overlap.
  for (uint32_t done = 0; done < length; done += kAtOnce) {
    const uint32_t size = std::min(kAtOnce, length - done);
    float target[kAtOnce];
    uint32_t at[kAtOnce];
    for (uint32_t i = 0; i < size; i += kLanes) {
      const Lanes drawn = random.uniform() * total;
      simd::store(target + i, drawn);
      const auto shares = __builtin_convertvector(drawn * scale, LaneMask);
      std::memcpy(at + i, &shares, sizeof shares);
    }
    for (uint32_t i = 0; i < size; ++i) {
      uint32_t word = guide[at[i]];
      for (uint32_t step = kRun; step == kRun; word += step) step = passed(sums + word, target[i]);
      // Rounding can lead past the last word.
      at[i] = std::min(word, lastWord);
    }
    for (uint32_t i = 0; i < size; ++i) {
      seen[distinct] = at[i];
      distinct += static_cast<uint32_t>(counts[at[i]]++ == 0);
    }
  }
  out.resize(distinct);
  for (uint32_t i = 0; i < distinct; ++i) {
    out[i] = {seen[i], static_cast<float>(static_cast<int32_t>(std::exchange(counts[seen[i]], 0)))};
  }
}

}  // namespace espalier
