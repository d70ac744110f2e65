#pragma once

#include <span>
#include <vector>

#include "core/lanes.hpp"

namespace espalier {

/// Exact inference in P(h) ∝ exp(Σ field_j h_j + scale Σ coupling_j h_j h_parent(j)), h binary.
/// parent[j] < j, or -1 for a root. Fill `field`, call `upward`, then any of the others.
class BinaryTree {
 public:
  explicit BinaryTree(std::span<const int32_t> parents);

  /// Adds each subtree's evidence to its root's field.
  void upward(std::span<const float> coupling, Lanes scale);

  /// ln Σ_h of the above.
  [[nodiscard]] Lanes logTotal() const;

  /// P(h_j = 1). The pair P(h_j = 1, h_parent = 1) is givenOn[j] times the parent's marginal.
  void marginals(std::span<Lanes> out) const;

  /// The marginals as log-odds, exact even where the probabilities round to 0 or 1.
  void logOdds(std::span<const float> coupling, Lanes scale, std::span<Lanes> out) const;

  void sample(LaneRandom& random, std::span<Lanes> out) const;

  std::vector<int32_t> parent;
  LaneArray field;
  /// P(h_j = 1 | its parent's state).
  LaneArray givenOff;
  LaneArray givenOn;

 private:
  /// Leaves first, so that a node seldom waits for the one just before it.
  std::vector<int32_t> order_;
};

}  // namespace espalier
