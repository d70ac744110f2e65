#pragma once

#include <vector>

#include "hlta/latent_tree.hpp"

namespace espalier::hlta {

/// What the documents' posteriors say of each top latent (a unit) and each word.
struct Dependence {
  /// The unit above each word, or -1.
  std::vector<int32_t> owner;
  /// By word, then unit: I(unit; word | the word's owner) in nats, and I(unit; word) for the owner.
  std::vector<float> information;
  /// By word, then unit: ln P(word | unit = 1) - ln P(word | unit = 0).
  std::vector<float> lift;
  /// P(unit = 1).
  std::vector<float> prevalence;
};

Task<Dependence> measureDependence(const LatentTree& tree, const Presence& words, Work& work);

}  // namespace espalier::hlta
