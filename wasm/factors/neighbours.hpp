#pragma once

#include "corpus/sparse.hpp"

namespace espalier::factors {

/// For each row of `points`, none longer than 1, up to `count` others with their scalar products,
/// largest first. Among a few thousand rows these are the nearest. Among more they are most of the
/// nearest, found in a time that grows with the rows and not with their square.
Task<Sparse> findNeighbours(const Dense& points, size_t count, Work& work);

}  // namespace espalier::factors
