#pragma once

#include <vector>

#include "core/pool.hpp"
#include "corpus/counts.hpp"
#include "sbm/model.hpp"

namespace espalier {

struct Coherence {
  /// Each unit's mean NPMI over the pairs of its ten words of largest |W|, by presence.
  std::vector<float> npmi;
  /// The share of distinct words among all units' ten.
  double diversity = 0;
};

Coherence measureCoherence(const Model& model, const Counts& documents, Pool& pool);

}  // namespace espalier
