#pragma once

#include "core/dense.hpp"
#include "meaning/shares.hpp"

namespace espalier {

/// What a corpus says of a model's units; shared/shares.ts describes each array.
struct Survey {
  std::vector<float> accounts;
  std::vector<float> reach;
  std::vector<int32_t> merges;
};

Task<Survey> survey(const Model& model, const Counts& documents, const Sparse& shares, Work& work);

/// What the documents of each row of `holders` hold, each counting by its value there.
struct Profiles {
  /// By row and word: the documents that have the word.
  Dense presence;
  /// By row and word: their TF-IDF vectors, each of length 1.
  Dense vectors;
  /// The documents themselves.
  std::vector<float> sizes;
};

Task<Profiles> profilesOf(const Sparse& holders, const Counts& documents, Work& work);

}  // namespace espalier
