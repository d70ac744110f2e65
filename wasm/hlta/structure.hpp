#pragma once

#include <cstdint>
#include <limits>

#include "core/work.hpp"
#include "corpus/counts.hpp"
#include "corpus/structure.hpp"

namespace espalier {

struct StructureOptions {
  /// The latents of this level become the hidden units; fewer levels if one latent is left sooner.
  int levels = 2;
  /// The most members an island takes.
  int islandSize = 15;
  /// The threshold of the one-dimensionality test. Lower gives more, smaller islands.
  double delta = 3;
  /// The share of all words that each unit is connected to.
  double share = 0.2;
  /// Learn from at most this many documents, or twice as many as there are words if that is more.
  size_t sample = 4000;
  /// A longer document is thinned to about this many tokens. Whole, it has nearly every word, and
  /// the strongest pattern in the data would be length.
  double longest = std::numeric_limits<double>::infinity();
  uint64_t seed = 1;
};

/// The paper's structure, by hierarchical latent tree analysis.
Task<Structure> learnStructure(const Counts& counts, StructureOptions options, Work& work);

}  // namespace espalier
