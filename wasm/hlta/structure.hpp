#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "core/work.hpp"
#include "corpus/counts.hpp"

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

struct Connection {
  uint32_t word;
  /// I(unit; word | the word's own unit) in nats; in the skeleton, I(unit; word).
  float information;
  /// ln P(word | unit on) - ln P(word | unit off).
  float lift;
  bool skeleton;
};

/// What hierarchical latent tree analysis gives the Boltzmann machine. Units are numbered
/// depth-first along their tree: unit 0 is the root, and parent[j] < j.
struct Structure {
  /// levels[0][word] is the word's latent, levels[1][that latent] the latent above it, and so on.
  /// A word that is in no document, or in all, may have -1.
  std::vector<std::vector<int32_t>> levels;
  /// The latents that levels[unitLevel - 1] names are the units. Higher levels are themes.
  int unitLevel = 0;
  /// Each unit's neighbour towards the root; -1 for the root.
  std::vector<int32_t> parent;
  /// Each unit's connections, in rising order of word.
  std::vector<std::vector<Connection>> mask;
  /// The share of documents in which the latent tree has each unit on.
  std::vector<float> prevalence;
  /// The latent tree's mean log-likelihood of a document's word presence, in nats.
  double logLikelihood = 0;
};

Task<Structure> learnStructure(const Counts& counts, StructureOptions options, Work& work);

}  // namespace espalier
