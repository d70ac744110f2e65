#pragma once

#include <optional>

#include "corpus/sparse.hpp"
#include "factors/weighted.hpp"
#include "sbm/model.hpp"

namespace espalier::steer {

/// A unit of the model to come.
struct PlannedUnit {
  /// The old model's units that it comes from.
  std::vector<uint32_t> sources;
  /// It keeps the weights of its one source. Otherwise its documents give it new ones.
  bool kept = false;
  /// The documents that it is meant for, rising, with its share of each.
  std::vector<Cell> shares;
  /// Words that it must raise, and words that it must not have.
  std::vector<uint32_t> pinned;
  std::vector<uint32_t> barred;
  int32_t category = -1;
  /// It is one of the two that its source is split into.
  bool half = false;
};

/// PlannedUnits by documents.
inline Sparse sharesOf(std::span<const PlannedUnit> planned, size_t documents) {
  Sparse shares(documents);
  for (const PlannedUnit& plannedUnit : planned) shares.append(plannedUnit.shares);
  return shares;
}

inline float sizeOf(const PlannedUnit& plannedUnit) {
  float size = 0;
  for (const Cell cell : plannedUnit.shares) size += cell.value;
  return size;
}

}  // namespace espalier::steer
