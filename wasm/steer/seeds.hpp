#pragma once

#include "steer/planned_unit.hpp"

namespace espalier {

/// A list of words for each of the user's categories.
using Seeds = std::vector<std::vector<uint32_t>>;

namespace steer {

/// Gives each category the planned units whose documents are like those that hold its seed words,
/// or a new planned unit if none fits. A category with no seed in the documents gets nothing.
///
/// Where the categories plainly fit most of the corpus, they are taken as meant to cover all of it.
/// They then gather the doubtful planned units too, and each planned unit is redrawn within its own
/// category.
Task<> gather(std::vector<PlannedUnit>& planned, const Seeds& seeds, const Counts& documents,
              Work& work);

}  // namespace steer
}  // namespace espalier
