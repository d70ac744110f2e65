#pragma once

#include "core/dense.hpp"

namespace espalier::factors {

struct Spectrum {
  /// Falling.
  std::vector<float> values;
  /// A row of length 1 for each value.
  Dense vectors;
};

/// Of a small symmetric matrix, given by its lower triangle.
Spectrum eigenOf(const Dense& matrix);

}  // namespace espalier::factors
