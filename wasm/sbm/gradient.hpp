#pragma once

#include <vector>

#include "core/shorts.hpp"
#include "sbm/block.hpp"
#include "sbm/chains.hpp"
#include "sbm/token_chains.hpp"

namespace espalier {

/// One side of the gradient for a block: counts, and the expectations of h_j and h_j h_parent(j).
struct Side {
  /// From one end of up to eight chains.
  void take(std::span<const TokenChain> chains, Observed TokenChain::* end, Lanes share,
            const Model& model);

  LaneCounts counts;
  LaneArray on;
  LaneArray pair;
};

/// A block's two sides. Each lane's counts are already multiplied by its share of the batch, and
/// `mass` is that share times its length.
struct Phases {
  /// The data's side from a block whose upward pass has run.
  void takeData(const Block& block, Lanes share);
  /// The model's side from collapsed chains, with D q(h) as the counts.
  void takeChains(const Chains& chains, std::span<const int32_t> parent);

  Side data;
  Side model;
  Lanes mass{};
};

/// The gradient of the batch's log-likelihood in the plain parameters.
struct Gradient {
  explicit Gradient(const Model& model);

  void compute(const Kernel& kernel, std::span<const Phases> batch, Pool& pool);

  std::vector<float> wordBias;
  std::vector<float> unitBias;
  std::vector<float> link;
  /// In the order of the kernel's taps.
  std::vector<float> taps;
  /// Each unit's mean over the data, weighted as the gradient is.
  std::vector<float> mean;

 private:
  /// By unit: the negatives of its expectations in every block's model, then those in every block's
  /// data.
  std::vector<Shorts> hidden_;
};

}  // namespace espalier
