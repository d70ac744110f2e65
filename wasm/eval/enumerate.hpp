#pragma once

#include <vector>

#include "core/work.hpp"
#include "sbm/kernel.hpp"

namespace espalier {

/// ln Z at each length, summed over all 2^F hidden states.
Task<std::vector<double>> enumerate(const Kernel& kernel, std::span<const uint32_t> lengths,
                                    Work& work);

}  // namespace espalier
