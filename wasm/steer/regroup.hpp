#pragma once

#include "steer/planned_unit.hpp"
#include "themes/tree.hpp"

namespace espalier::steer {

/// The tree over the planned units that differs least from the old model's. Halves are joined
/// first, a merged unit stands where its largest part stood, and a new one joins the unit most like
/// it.
Tree keptTree(const Model& old, const Themes& themes, std::span<const PlannedUnit> planned,
              const Likeness& likeness);

}  // namespace espalier::steer
