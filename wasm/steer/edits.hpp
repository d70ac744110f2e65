#pragma once

#include "steer/planned_unit.hpp"

namespace espalier {

struct UnitWord {
  uint32_t unit;
  uint32_t word;
};

/// As in shared/steering.ts.
struct Steering {
  std::vector<uint32_t> remove;
  std::vector<std::vector<uint32_t>> merge;
  std::vector<uint32_t> split;
  std::vector<UnitWord> add;
  std::vector<UnitWord> takeOut;
  bool renew = false;
};

namespace steer {

/// The model's units after the edits. `shares` is documents by units.
Task<std::vector<PlannedUnit>> applyEdits(const Model& model, const Steering& steering,
                                          const Counts& documents, const Sparse& shares,
                                          Work& work);

}  // namespace steer
}  // namespace espalier
