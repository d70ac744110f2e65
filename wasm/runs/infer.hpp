#pragma once

#include <vector>

#include "corpus/counts.hpp"
#include "sbm/kernel.hpp"

namespace espalier {

struct Inference {
  /// Each unit's posterior log-odds, by unit and then document, coded as in shared/posteriors.ts.
  std::vector<int16_t> codes;
  /// Each unit's probabilities, summed over the documents that are not empty.
  std::vector<double> totals;
};

/// For the given rows of the documents.
Inference infer(const Kernel& kernel, const Counts& documents, std::span<const uint32_t> rows,
                Pool& pool);

}  // namespace espalier
