#pragma once

#include <vector>

#include "hlta/latent_tree.hpp"

namespace espalier::hlta {

/// One block of documents' posterior over a latent tree.
struct Beliefs {
  explicit Beliefs(size_t latents)
      : off(latents), on(latents), givenOff(latents), givenOn(latents) {}

  /// Working space.
  LaneArray off;
  /// P(latent = 1).
  LaneArray on;
  /// P(latent = 1 | its parent's state).
  LaneArray givenOff;
  LaneArray givenOn;
};

/// A latent tree in the form for inference, in which only the words that are present cost anything.
/// Unlike a Boltzmann machine's couplings, its tables are bounded, so messages need no logarithms.
class Evidence {
 public:
  Evidence(const LatentTree& tree, const Presence& words, Pool& pool);

  /// Sets a block's beliefs. Summed over all documents and with `constant`, the result is their
  /// log-likelihood.
  Lanes absorb(size_t block, Beliefs& beliefs) const;

  [[nodiscard]] double constant() const { return constant_; }

  /// Which lanes of a block hold a document.
  [[nodiscard]] unsigned filled(size_t block) const;

 private:
  struct Leaf {
    uint32_t parent;
    /// What the word's presence adds to its parent's log-odds.
    float field;
  };

  Lanes hear(size_t block, Beliefs& beliefs) const;

  const LatentTree& tree_;
  const Presence& words_;
  double constant_ = 0;
  /// The log-odds that each latent's words give it when all are absent.
  std::vector<float> field_;
  std::vector<Leaf> leaves_;
  /// By latent: P(0 | 0), P(1 | 0), P(0 | 1) and P(1 | 1).
  std::vector<std::array<float, 4>> tables_;
};

}  // namespace espalier::hlta
