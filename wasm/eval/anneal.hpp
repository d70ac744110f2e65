#pragma once

#include <vector>

#include "eval/states.hpp"

namespace espalier {

/// The runs of an annealed importance sampler. Z(length) is the mean of their weights.
struct Annealing {
  /// By length, then run.
  std::vector<std::vector<double>> logWeights;
  /// The states that the runs ended in, and some that they passed through.
  std::vector<State> ends;
  std::vector<State> visited;
};

struct AnnealOptions {
  size_t runs;
  size_t steps;
  uint64_t seed;
  /// How much ln Z matters at each length, if not equally. `annealUp` takes more steps where it
  /// does.
  std::span<const double> shares;
};

/// Anneals in the length, from Z(0) = 2^F. One pass serves all of the rising `lengths`.
Task<Annealing> annealUp(const Kernel& kernel, std::span<const uint32_t> lengths,
                         AnnealOptions options, Work& work);

/// Anneals down from a great length, starting in the best `runs` of the distinct `modes`. Each
/// run's weight estimates the mass around its own mode, which annealing up may never have met, and
/// the expected sum is at most Z. Returns that sum's logarithm for each length.
Task<std::vector<double>> annealDown(const Kernel& kernel, std::span<const uint32_t> lengths,
                                     std::span<const State> modes, AnnealOptions options,
                                     Work& work);

/// The paper's estimator: for each length, from the unigram to the model, sampling tokens and units
/// in turn. `steps` is 10,000 in the paper.
Task<Annealing> annealTokens(const Kernel& kernel, std::span<const float> logUnigram,
                             std::span<const uint32_t> lengths, AnnealOptions options, Work& work);

double logSum(std::span<const double> logs);

}  // namespace espalier
