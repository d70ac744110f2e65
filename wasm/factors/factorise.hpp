#pragma once

#include "factors/spectrum.hpp"

namespace espalier::factors {

/// A ≈ loads × words, with no negative number in either.
struct Factors {
  /// A row of length 1 for each factor.
  Dense words;
  /// Documents by factors.
  Sparse loads;
};

/// Where to start from: the rotated eigenvectors, less their negative parts.
Task<Dense> startFrom(Spectrum spectrum, Work& work);

/// Alternating least squares from `words`, in which no word votes for itself. Factors that fade or
/// become twins are dropped, so fewer may come out.
Task<Factors> factorise(const Weighted& weighted, Dense words, Work& work);

}  // namespace espalier::factors
