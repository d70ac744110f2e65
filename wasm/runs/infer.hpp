#pragma once

#include <vector>

#include "corpus/counts.hpp"
#include "sbm/kernel.hpp"

namespace espalier {

/// Each unit's posterior log-odds in the given rows of the documents, by unit and then row, coded
/// as in shared/posteriors.ts.
std::vector<int16_t> infer(const Kernel& kernel, const Counts& documents,
                           std::span<const uint32_t> rows, Pool& pool);

}  // namespace espalier
