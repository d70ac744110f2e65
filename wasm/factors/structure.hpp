#pragma once

#include "corpus/structure.hpp"
#include "corpus/vectors.hpp"
#include "factors/count.hpp"

namespace espalier {

struct FactorOptions {
  factors::CountOptions count;
  /// The share of all words that each unit is connected to; by default, what it needs.
  std::optional<double> share;
  /// Up to this many words that come in bursts get a narrow unit each, beside the factors.
  size_t bursts = 0;
};

/// A structure found over the whole corpus at once, by factorising the words' co-occurrence. It
/// takes no seed: the same documents give the same structure.
Task<Structure> learnFactors(const Counts& counts, FactorOptions options, Work& work,
                             Vectors vectors = {});

}  // namespace espalier
