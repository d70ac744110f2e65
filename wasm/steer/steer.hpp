#pragma once

#include "corpus/structure.hpp"
#include "corpus/vectors.hpp"
#include "steer/edits.hpp"
#include "steer/seeds.hpp"

namespace espalier {

/// A model to learn on from, over the documents' words.
struct Start {
  /// `matched` gives each of the model's words its place among `words`, or -1.
  Start(const Model& from, std::span<const int32_t> matched, size_t words);
  explicit Start(const Model& from) : model(from), known(from.words(), 1) {}

  /// Its last `removed` units are those that earlier edits removed.
  Model model;
  /// Which words it had. The others have no connection, and a bias that means nothing.
  std::vector<uint8_t> known;
  size_t removed = 0;
  /// The hierarchy to keep. With none, one is learned.
  Themes themes;
  Change change;
  /// The weights that are taken over stay as they are, and only the rest is trained.
  bool held = true;
};

/// A steered model's structure, and for each of its units the planned unit that it was made from.
struct Steered {
  Structure structure;
  std::vector<steer::PlannedUnit> planned;
  std::vector<Removed> removed;
};

/// `vectors` is null for a model that none shaped.
Task<Steered> steerStructure(const Start& start, const Seeds& seeds, const Counts& counts,
                             const Vectors* vectors, std::optional<double> share, Work& work);

}  // namespace espalier
