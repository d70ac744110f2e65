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

/// Decides how many topics the documents hold, and gives that many leading eigenvalues and vectors.
/// One means that words occur together no more than chance would have it.
Task<Spectrum> topicSpectrum(const Counts& documents, const Weighted& weighted,
                             CountOptions options, Work& work);

}  // namespace espalier::factors
