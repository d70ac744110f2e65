#pragma once

#include "core/dense.hpp"
#include "factors/weighted.hpp"

namespace espalier::factors {

struct Spectrum {
  /// Falling.
  std::vector<float> values;
  /// A row of length 1 for each value.
  Dense vectors;
};

/// The `count` largest eigenvalues of the words' co-occurrence, or all if there are fewer words.
/// The last few are rough, and too low.
Task<Spectrum> leadingSpectrum(const Weighted& weighted, size_t count, Work& work);

/// Rotates the rows within their span until each is large on few words (Kaiser's varimax). Unlike
/// eigenvectors, the result hardly moves when two eigenvalues trade places.
Task<> rotate(Dense& rows, Work& work);

}  // namespace espalier::factors
