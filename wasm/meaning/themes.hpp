#pragma once

#include <vector>

#include "core/dense.hpp"

namespace espalier {

/// A hierarchy over F topics, as F - 1 joins from first to last: join i makes node F + i of nodes
/// merges[2i] and merges[2i + 1].
///
/// A topic is the sum of the documents' vectors, each by its share. `gram` holds the products of
/// those sums, and `sizes` the summed shares. Joining greedily cannot undo an early mistake, so the
/// level of ten themes is optimised first, and the rest is built within and above it.
std::vector<int32_t> learnThemes(const Dense& gram, std::span<const float> sizes, Pool& pool);

}  // namespace espalier
