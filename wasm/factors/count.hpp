#pragma once

#include <optional>

#include "factors/spectrum.hpp"

namespace espalier::factors {

struct CountOptions {
  /// Overrules what the corpus says.
  std::optional<size_t> topics;
  /// Multiplies the number of topics that a corpus of this size is allowed.
  double detail = 1;
};

/// What the counts alone say.
struct Counted {
  /// A value and a vector for each topic.
  Spectrum spectrum;
  /// The largest eigenvalue, after the first, that chance could give.
  float noise = 0;
  /// The eigenvalues end in a gap, as those of clear subjects do.
  bool clear = false;
};

/// Decides how many topics the documents hold, and gives that many leading eigenvalues and vectors.
/// One means that words occur together no more than chance would have it.
Task<Counted> countTopics(const Counts& documents, const Weighted& weighted, CountOptions options,
                          Work& work);

}  // namespace espalier::factors
