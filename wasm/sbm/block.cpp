#include "sbm/block.hpp"

#include <numeric>

namespace espalier {

void Block::load(const Counts& corpus, std::span<const uint32_t> documents) {
  std::fill(counts.begin(), counts.end(), Lanes{});
  length = Lanes{};
  float* cells = floatsOf(counts);
  for (size_t lane = 0; lane < documents.size(); ++lane) {
    for (const Entry entry : corpus[documents[lane]]) {
      cells[size_t{entry.word} * kLanes + lane] += static_cast<float>(entry.count);
    }
    length[lane] = static_cast<float>(corpus.length(documents[lane]));
  }
}

void Block::infer(const Kernel& kernel) {
  kernel.fields(counts, length, posterior.field);
  posterior.upward(kernel.model.link, length);
}

void sampleTokens(std::span<Lanes> weights, Lanes length, LaneRandom& random, LaneArray& counts) {
  Lanes total{};
  for (Lanes& weight : weights) weight = total += weight;
  std::fill(counts.begin(), counts.end(), Lanes{});
  const auto* cumulative = reinterpret_cast<const float*>(weights.data());
  float* cells = floatsOf(counts);
  for (int lane = 0; lane < kLanes; ++lane) {
    // Eight branch-free binary searches at once hide one another's memory latency.
    for (auto left = static_cast<int64_t>(length[lane]); left > 0; left -= kLanes) {
      float target[kLanes];
      simd::store(target, random.uniform() * total[lane]);
      uint32_t at[kLanes];
      std::fill_n(at, kLanes, lane);
      for (auto size = static_cast<uint32_t>(weights.size()); size > 1; size -= size / 2) {
        const uint32_t half = size / 2 * kLanes;
        const float* probe = cumulative + half - kLanes;
        for (int i = 0; i < kLanes; ++i)
          at[i] += half & -static_cast<uint32_t>(probe[at[i]] < target[i]);
      }
      for (int i = 0; i < std::min<int64_t>(left, kLanes); ++i) ++cells[at[i]];
    }
  }
}

std::vector<uint32_t> firstNumbers(size_t count) {
  std::vector<uint32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace espalier
