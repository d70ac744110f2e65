#pragma once

#include "meaning/shares.hpp"

namespace espalier {

/// What a corpus says of a model's units; shared/shares.ts describes each array.
struct Survey {
  std::vector<float> accounts;
  std::vector<float> reach;
};

Task<Survey> survey(const Model& model, const Counts& documents, const Sparse& shares, Work& work);

}  // namespace espalier
