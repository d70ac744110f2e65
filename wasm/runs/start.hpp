#pragma once

#include "sbm/trainer.hpp"
#include "steer/steer.hpp"

/// Where training starts.
namespace espalier {

/// A model that already follows the structure, with or without its links.
Trainer::Memory startSparse(const Structure& structure, const Counts& documents, bool linked);

/// Replicated Softmax with small random weights.
Trainer::Memory startDense(size_t units, const Counts& documents, uint64_t seed);

/// As `startSparse`, but all that the steering left alone has the parameters that it had.
Trainer::Memory startSteered(const Start& start, const Steered& steered, const Counts& documents,
                             bool linked);

}  // namespace espalier
