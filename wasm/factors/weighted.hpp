#pragma once

#include "corpus/counts.hpp"
#include "corpus/sparse.hpp"

namespace espalier::factors {

/// Documents by words, weighted so that neither common words nor long documents rule. With A for
/// `rows`, the words' co-occurrence is G = AᵀA - diag(own).
///
/// Leaving out each word's product with itself is what makes topics of words that occur together.
/// With it, one frequent word alone makes a factor.
struct Weighted {
  Sparse rows;
  std::vector<float> own;
  /// What each word's counts were multiplied by.
  std::vector<float> weights;
};

/// Words in fewer than `fewest` documents weigh nothing.
Task<Weighted> weigh(const Counts& documents, Work& work, float fewest = 0);

/// Documents of the same lengths, weighted alike, whose words are drawn independently.
Task<Weighted> weighNoise(const Counts& documents, const Weighted& real, Work& work);

/// All the documents, or as many as structure needs. They are chosen by their content, so a corpus
/// that gains or loses some keeps most of its sample.
std::vector<uint32_t> sampledRows(const Counts& documents);

/// Structure reads which words a document has. One that is so long that it has nearly all of them
/// is thinned to as many tokens as there are words.
Counts thinned(const Counts& documents, Pool& pool);

inline Counts sampleOf(const Counts& documents) {
  return documents.select(sampledRows(documents));
}

}  // namespace espalier::factors
