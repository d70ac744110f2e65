#pragma once

#include "sbm/kernel.hpp"

namespace espalier {

/// Eight hidden states with the words summed out, so that P(h | D) ∝ exp(D f(h)), where
///
///   f(h) = Σ a_j h_j + Σ J_j h_j h_parent(j) + ln Σ_k exp(b_k + Σ_j W_jk h_j).
///
/// After writing to `hidden`, or changing the model, call `refresh`.
class Chains {
 public:
  explicit Chains(const Kernel& kernel);

  void randomize(LaneRandom& random);
  void refresh();

  /// Gibbs-samples every unit in turn, at each lane's length. Any `gains` are set to how much
  /// higher f was with each unit on than off, at its turn.
  void sweep(Lanes length, LaneRandom& random, std::span<Lanes> gains = {});

  /// Flips units while that raises f.
  void climb();

  /// Flips one unit in every lane.
  void toggle(size_t unit);

  [[nodiscard]] Lanes f() const;

  /// q(h), the distribution of a token, is `words()` divided by `total()`.
  [[nodiscard]] const LaneArray& words() const { return q_; }
  [[nodiscard]] Lanes total() const { return total_; }

  LaneArray hidden;

 private:
  /// The change in f if the unit flips; sets the total that the flip would give.
  Lanes gain(size_t unit, Lanes& flippedTotal) const;
  void flip(size_t unit, LaneMask where, Lanes flippedTotal);
  void resum();

  const Kernel& kernel_;
  LaneArray q_;
  /// a_j plus the links to the neighbours that are on.
  LaneArray local_;
  std::vector<std::vector<uint32_t>> children_;
  Lanes total_{};
  Lanes peak_{};
  Lanes offset_{};
  int passes_ = 0;
};

}  // namespace espalier
