#pragma once

#include <vector>

#include "eval/states.hpp"

namespace espalier {

enum class Estimator : uint8_t { kAutomatic, kExact, kLength, kPaper };

enum class Doubt : uint8_t { kNone, kMissedMode, kRunsDisagree, kTooFewRuns };

struct EvaluateOptions {
  Estimator estimator = Estimator::kAutomatic;
  /// Zero asks for the estimator's usual number.
  size_t runs = 0;
  size_t steps = 0;
  /// Blocks of eight hill climbs of each kind, and half of those from the runs' best ends.
  size_t searches = 8;
  /// Anneal again with four times the steps, up to thrice, while the figure cannot be trusted.
  bool persist = true;
  uint64_t seed = 1;
};

struct Evaluation {
  /// exp(-mean over documents of ln P(u) / D), with Z never below what was proved or found.
  double perplexity = 0;
  /// A 95% interval for the estimate of Z.
  double low = 0;
  double high = 0;
  /// What annealing alone would have reported.
  double annealed = 0;
  /// The lowest perplexity that the states found leave possible.
  double floor = 0;
  double unigram = 0;
  Doubt doubt = Doubt::kNone;
  Estimator estimator = Estimator::kExact;
  uint32_t documents = 0;
  uint32_t runs = 0;
};

/// Scores the documents that are not empty. If given, `modes` are searched from, and then replaced
/// by the best that were found.
Task<Evaluation> evaluate(const Kernel& kernel, std::span<const float> logUnigram,
                          const Counts& documents, EvaluateOptions options, Work& work,
                          std::vector<State>* modes = nullptr);

}  // namespace espalier
