#pragma once

#include "corpus/structure.hpp"
#include "steer/edits.hpp"
#include "steer/seeds.hpp"

namespace espalier {

/// A model to learn on from, over the documents' words.
struct Start {
  /// `matched` gives each of the model's words its place among `words`, or -1.
  Start(const Model& from, std::span<const int32_t> matched, size_t words, Steering edits);
  explicit Start(const Model& from) : model(from), known(from.words(), 1) {}

  Model model;
  /// Which words it had. The others have no connection, and a bias that means nothing.
  std::vector<uint8_t> known;
  Steering steering;
};

/// A steered model's structure, and for each of its units the planned unit that it was made from.
struct Steered {
  Structure structure;
  std::vector<steer::PlannedUnit> planned;
};

Task<Steered> steerStructure(const Start& start, const Seeds& seeds, const Counts& counts,
                             std::optional<double> share, Work& work);

}  // namespace espalier
