#pragma once

#include "corpus/counts.hpp"
#include "steer/planned_unit.hpp"

namespace espalier {

struct Seeds {
  /// A list of words for each of the user's categories.
  std::vector<std::vector<uint32_t>> lists;
  /// Every document belongs to one of them.
  bool cover = false;
};

namespace steer {

/// Gives each category the planned units that plainly fit it, and a new one if those fall short. A
/// category with no seed in the documents gets nothing.
///
/// Categories that cover the corpus gather every planned unit, and each of those is redrawn within
/// its own category.
Task<> gather(std::vector<PlannedUnit>& planned, const Seeds& seeds, const Counts& documents,
              Work& work);

}  // namespace steer
}  // namespace espalier
