#pragma once

#include <vector>

#include "corpus/counts.hpp"
#include "sbm/kernel.hpp"

namespace espalier {

/// Each unit's posterior log-odds, by unit and then document, coded as in shared/posteriors.ts.
std::vector<int16_t> inferCodes(const Kernel& kernel, const Counts& documents, Pool& pool);

}  // namespace espalier
