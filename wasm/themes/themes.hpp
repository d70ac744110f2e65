#pragma once

#include "corpus/structure.hpp"
#include "themes/profiles.hpp"

namespace espalier {

/// Topics that are less alike than this, or themes whose topics are on average, have no name in
/// common.
inline constexpr double kRelated = 0.1;
/// Vectors make all topics somewhat alike.
inline constexpr double kRelatedInMeaning = 0.15;

/// Joining greedily cannot undo an early mistake, so one level is optimised first, and the rest is
/// built within and above it. The joins that leave a theme nameable come first: those of related
/// parts that together are not too large. Where they end is the top level.
Themes learnThemes(const Profiles& profiles, Pool& pool);

}  // namespace espalier
