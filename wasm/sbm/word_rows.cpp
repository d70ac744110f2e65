#include "sbm/word_rows.hpp"

namespace espalier {

WordRows::WordRows(const Kernel& kernel)
    : kernel_(kernel),
      weights_((kernel.model.units() + kTile - 1) / kTile * kernel.model.words()) {}

void WordRows::refresh(Pool& pool) {
  const size_t words = kernel_.model.words();
  float* weights = reinterpret_cast<float*>(weights_.data());
  pool.ranges(words, 64, [&](size_t begin, size_t end, int) {
    for (size_t word = begin; word < end; ++word) {
      for (const auto [unit, weight] : kernel_.tapsOf(word)) {
        weights[(unit / kTile * words + word) * kTile + unit % kTile] = weight;
      }
    }
  });
}

void WordRows::fields(std::span<const Token> document, float length, std::span<Lanes> out,
                      int lane) const {
  const Model& model = kernel_.model;
  float* fields = reinterpret_cast<float*>(out.data()) + lane;
  for (size_t first = 0; first < out.size(); first += kTile) {
    const Tile* tile = &weights_[first / kTile * model.words()];
    Lanes sums[kVectors] = {};
#pragma GCC unroll 1
    for (const auto [word, count] : document) {
      for (size_t i = 0; i < kVectors; ++i) sums[i] += tile[word].units[i] * count;
    }
    float flat[kTile];
    for (size_t i = 0; i < kVectors; ++i) simd::store(flat + i * kLanes, sums[i]);
    for (size_t j = first; j < std::min(first + kTile, out.size()); ++j) {
      fields[j * kLanes] = flat[j - first] + length * model.unitBias[j];
    }
  }
}

}  // namespace espalier
