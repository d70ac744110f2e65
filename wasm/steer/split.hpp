#pragma once

#include "corpus/counts.hpp"
#include "steer/planned_unit.hpp"

namespace espalier::steer {

/// Takes the smaller half of `whole` away. The documents in which it leads are parted by their
/// words, and each word that it raises goes to the half that uses it more, so that they read
/// differently. `shares` is documents by the units of `model`.
PlannedUnit halve(PlannedUnit& whole, const Model& model, const Sparse& shares,
                  const Counts& documents);

}  // namespace espalier::steer
