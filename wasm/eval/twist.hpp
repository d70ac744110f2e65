#pragma once

#include "sbm/chains.hpp"

namespace espalier {

/// Takes most of the noise out of eight annealing runs' weights, and leaves the runs as they are.
///
/// A step from D to D + d weighs a run by exp(d f(h)). Much of f is a sum Σ g_j h_j, and each term
/// of that can wait until the sweep redraws its unit, where h_j is summed out:
///
///   ln weight = d (f(h) - Σ g_j h_j) - Σ ln(1 - p_j + p_j exp(-d g_j)),
///
/// with p_j the chance that the sweep turns unit j on. The mean weight is the same for any g that
/// does not depend on the run itself, so each run takes its g from the other seven.
class Twist {
 public:
  explicit Twist(size_t units) : gains_(units), sums_(units), masses_(units) {}

  /// Sweeps the chains at the length `to`, and returns what the log weight gains beside d f(h).
  Lanes sweep(Chains& chains, double from, double to, LaneRandom& random);

 private:
  LaneArray before_;
  LaneArray gains_;
  /// Over recent sweeps, Σ p (1 - p) gain and Σ p (1 - p): a gain matters where its unit is in
  /// doubt.
  LaneArray sums_;
  LaneArray masses_;
};

}  // namespace espalier
