#pragma once

#include "sbm/trainer.hpp"
#include "steer/steer.hpp"

/// Where training starts.
namespace espalier {

/// A model that already follows the structure, with or without its links.
Trainer::Memory startSparse(const Structure& structure, const Counts& documents, bool linked);

/// Replicated Softmax with small random weights.
Trainer::Memory startDense(size_t units, const Counts& documents, uint64_t seed);

/// As `startSparse`, but all that the change left alone has the parameters that it had. A merged or
/// split unit is scaled to hold the shares that it is meant to, and not its neighbours'.
Task<Trainer::Memory> startSteered(const Start& from, Steered& steered, const Counts& documents,
                                   bool linked, Work& work);

}  // namespace espalier
