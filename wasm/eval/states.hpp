#pragma once

#include <vector>

#include "core/work.hpp"
#include "corpus/counts.hpp"
#include "sbm/chains.hpp"

namespace espalier {

/// A hidden state and its f.
struct State {
  float f;
  std::vector<uint64_t> bits;

  /// Writes the state into one lane of `hidden`.
  void place(LaneArray& hidden, int lane) const;
  void archive(Archive& bytes) { bytes(f, bits); }
};

/// Appends the state of each of the first `lanes` chains.
void collect(const Chains& chains, std::vector<State>& states, int lanes = kLanes);

/// Drops repeats, and sorts by falling f.
void keepDistinct(std::vector<State>& states);

/// ln Σ exp(length * value); with the f of distinct states, a hard lower bound on ln Z(length).
double logSumExp(std::span<const float> values, double length);

/// Local maxima of f, climbed to from `starts`, and from `blocks` blocks each of random states, of
/// documents' posteriors and of the states that favour one word.
Task<std::vector<State>> findModes(const Kernel& kernel, const Counts& documents,
                                   std::span<const State> starts, size_t blocks, uint64_t seed,
                                   Work& work);

}  // namespace espalier
