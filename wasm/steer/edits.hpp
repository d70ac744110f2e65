#pragma once

#include "corpus/counts.hpp"
#include "corpus/vectors.hpp"
#include "steer/planned_unit.hpp"

namespace espalier {

struct UnitWord {
  uint32_t unit;
  uint32_t word;
};

/// The part of shared/changes.ts's `Change` that concerns units.
struct Change {
  std::vector<uint32_t> remove;
  std::vector<std::vector<uint32_t>> merge;
  std::vector<uint32_t> split;
  std::vector<UnitWord> add;
  std::vector<UnitWord> takeOut;
  /// The documents have changed: look for topics that the model lacks, and let go of unused ones.
  bool renew = false;
};

namespace steer {

/// The model's units after the edits. `shares` is documents by units.
Task<std::vector<PlannedUnit>> applyEdits(const Model& model, const Change& change,
                                          const Counts& documents, const Sparse& shares,
                                          const Vectors& vectors, Work& work);

}  // namespace steer
}  // namespace espalier
