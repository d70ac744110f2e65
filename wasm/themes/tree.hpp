#pragma once

#include "themes/themes.hpp"

namespace espalier {

/// Themes and links as one tree: each join is a link.
struct Tree {
  /// The units depth-first; `parent` and `themes` name places in this order.
  std::vector<uint32_t> order;
  std::vector<int32_t> parent;
  Themes themes;
};

using UnitPair = std::pair<uint32_t, uint32_t>;

/// Links the two most alike units on the two sides of each join, unless a pair of `staying` spans
/// it.
Tree linkAlong(Themes themes, const Likeness& likeness, std::span<const UnitPair> staying = {});

/// `loads` is documents by units.
Task<Tree> growTree(const Sparse& loads, const Counts& documents, const Dense& meanings,
                    Work& work);

}  // namespace espalier
