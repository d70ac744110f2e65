#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace espalier {

struct Connection {
  uint32_t word;
  /// What the unit says of the word's presence, in nats.
  float information;
  /// ln P(word | unit on) - ln P(word | unit off).
  float lift;
  bool skeleton;
  /// Its weight before training, where vectors say what that is; otherwise 0.
  float prior = 0;
};

/// A hierarchy over F topics, as F - 1 joins from first to last: join i makes node F + i of nodes
/// merges[2i] and merges[2i + 1].
struct Themes {
  std::vector<int32_t> merges;
  /// How many nodes its top level has; 0 if there is no hierarchy yet.
  size_t usual = 0;
};

/// What a structure learner gives the Boltzmann machine: a latent tree over the words' presence.
/// Units are numbered depth-first along their links, so parent[j] < j.
struct Structure {
  /// levels[0][word] is the word's latent or -1, levels[1][that latent] the latent above it, and so
  /// on. The latents that the last level names are the units.
  std::vector<std::vector<int32_t>> levels;
  /// Each unit's neighbour towards its root; -1 for a root.
  std::vector<int32_t> parent;
  /// Where each link is a join of a hierarchy, that hierarchy.
  Themes themes;
  /// Each unit's connections, in rising order of word.
  std::vector<std::vector<Connection>> mask;
  /// The share of documents in which each unit is on.
  std::vector<float> prevalence;
  /// The latent tree's mean log-likelihood of a document's word presence, in nats. Factors have
  /// none.
  std::optional<double> logLikelihood;
  /// The documents were found to hold no structure, and the one unit only stands in for it.
  bool featureless = false;
  /// Vectors shaped the units, so the start knows more of rare words than training can learn.
  bool informed = false;
  /// The counts alone showed clear subjects.
  bool clear = false;
};

}  // namespace espalier
