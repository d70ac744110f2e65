#pragma once

#include <span>
#include <vector>

#include "core/lanes.hpp"

namespace espalier {

/// One word of a real or sampled document.
struct Token {
  uint32_t word;
  float count;
};

/// Draws documents from a softmax, at a constant cost for each token.
///
/// A table leads from a uniform number to a run of words, whose running sums are compared with it
/// all at once.
class TokenSampler {
 public:
  explicit TokenSampler(size_t words);

  /// Logits for `draw`: these, and padding that is never drawn.
  void pad(std::span<const float> logits, std::vector<float>& out) const;

  /// Sets `out` to the distinct words among `length` draws.
  void draw(std::span<const float> logits, uint32_t length, LaneRandom& random,
            std::vector<Token>& out);

 private:
  /// Builds the tables, and returns the total weight.
  float prepare(std::span<const float> logits);

  uint32_t words_;
  size_t padded_;
  /// The weights' running sums, then enough infinities to end any search.
  std::vector<float> sums_;
  /// For each equal share of the total, a word at or before the first that it touches.
  std::vector<uint32_t> guide_;
  std::vector<uint32_t> counts_;
  std::vector<uint32_t> seen_;
};

}  // namespace espalier
