#pragma once

#include "corpus/sparse.hpp"

namespace espalier::codes {

/// What is known of each document, whatever the codebook.
struct Texts {
  /// The first so many are the project's own. The rest are only scored, and shape no statistic.
  size_t own = 0;
  /// TF-IDF, in rows of length 1. A word of one document alone is listed, with no weight.
  Sparse words;
  Sparse shares;
  /// Each word's direction, and each document's about their mean. No columns without vectors.
  Dense wordVectors;
  Dense meanings;

  [[nodiscard]] size_t size() const { return words.rows(); }
};

/// `counts` is documents by words, and `vectors` has a row for each word.
Texts describe(const Sparse& counts, Sparse shares, Dense vectors, size_t own, Pool& pool);

}  // namespace espalier::codes
