#pragma once

#include <array>

#include "core/binary_tree.hpp"
#include "corpus/counts.hpp"
#include "sbm/word_rows.hpp"

namespace espalier {

/// A document, and its expectations of h_j and of h_j h_parent(j).
struct Observed {
  std::vector<Token> tokens;
  std::vector<float> on;
  std::vector<float> pair;
};

/// One document's chain of contrastive divergence.
struct TokenChain {
  uint32_t document = 0;
  LaneRandom random;
  Observed start;
  Observed end;
};

/// Runs chains that sample units and tokens in turn. Only the pass over the tree is shared, so a
/// chain costs little more alone than among eight, and its result is the same in any company.
class TokenChains {
 public:
  explicit TokenChains(const Model& model);

  /// Runs up to eight chains from their documents.
  void run(const WordRows& rows, const Counts& documents, std::span<TokenChain* const> chains,
           int rounds);

 private:
  struct Lane {
    std::vector<uint8_t> hidden;
    std::vector<float> logits;
  };

  void resample(int lane, LaneRandom& random);
  void observe(std::span<TokenChain* const> chains, Observed TokenChain::* side);

  const Model& model_;
  TokenSampler sampler_;
  BinaryTree posterior_;
  LaneArray marginals_;
  std::vector<float> uniforms_;
  std::array<Lane, kLanes> lanes_;
};

}  // namespace espalier
