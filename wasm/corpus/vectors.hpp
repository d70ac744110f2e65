#pragma once

#include "core/dense.hpp"

namespace espalier {

/// What is known of meaning before the counts are seen. Either part may have no rows.
struct Vectors {
  /// A row for each word, which is zero if nothing is known of it.
  Dense words;
  /// A row for each training document, from any encoder.
  Dense documents;
};

}  // namespace espalier
