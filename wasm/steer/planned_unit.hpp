#pragma once

#include <map>

#include "corpus/sparse.hpp"
#include "sbm/model.hpp"

namespace espalier::steer {

/// A unit of the model to come.
struct PlannedUnit {
  /// It is one of the old model's, and not merged, split or drawn anew.
  [[nodiscard]] bool kept() const { return !weights.empty() && !reshaped; }

  /// The old model's units that it comes from, the largest first.
  std::vector<uint32_t> ancestors;
  /// The documents that it is meant for, rising, with its share of each.
  std::vector<Cell> shares;
  /// By word, the weights that it takes over. With none, its documents give it new ones.
  std::map<uint32_t, float> weights;
  /// Words that it must raise, and words that it must not have.
  std::vector<uint32_t> pinned;
  std::vector<uint32_t> barred;
  int32_t category = -1;
  /// It was merged or split.
  bool reshaped = false;
  /// It is to leave the model, and only keep its documents from the others.
  bool removed = false;
};

/// Planned units by documents.
inline Sparse sharesOf(std::span<const PlannedUnit> planned, size_t documents) {
  Sparse shares(documents);
  for (const PlannedUnit& unit : planned) shares.append(unit.shares);
  return shares;
}

inline float sizeOf(const PlannedUnit& unit) {
  float size = 0;
  for (const Cell cell : unit.shares) size += cell.value;
  return size;
}

}  // namespace espalier::steer
