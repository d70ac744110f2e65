#pragma once

#include "factors/count.hpp"

namespace espalier::factors {

inline constexpr size_t kFewestToGroup = 16;

/// Groups documents that are near one another. `fewest` groups are tried however few the
/// neighbourhoods bear out. Gives documents by groups: each one's own, blended with its neighbours'
/// to a sum of 1. A document with no neighbours is in none.
Task<Sparse> groupDocuments(Dense places, size_t fewest, CountOptions options, Work& work);

}  // namespace espalier::factors
