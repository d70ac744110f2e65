#pragma once

#include <array>

#include "codes/texts.hpp"

namespace espalier::codes {

/// The words and phrases of all codes, and where they were found.
struct Terms {
  size_t codes = 0;
  /// Each term's code.
  std::vector<uint32_t> owners;
  /// Documents by terms: how often each is used.
  Sparse uses;
  /// Codes by words: those that are forms of a code's terms.
  Sparse forms;
  /// A row for each term, whose length says how far its neighbours are trusted, up to 1.
  Dense vectors;
  /// A row of length 1 for each code.
  Dense centres;
};

/// What speaks for a code in a document, on scales that mean the same for any code and corpus.
enum Sign : uint8_t {
  kOne,
  /// The log-odds that any document has one of the code's terms: a hit.
  kRate,
  /// How like the code's terms and its other hits the document is.
  kLikeness,
  /// The part of that which comes from the terms' vectors.
  kMeaning,
  /// The log-ratio of hits among documents with its topics to hits among all.
  kTopics,
  /// How near its nearest other word comes to a term.
  kNeighbour,
  /// How much more it is like another code.
  kRival,
  /// The logarithms of the other codes that it hits, the terms that it has, and their uses.
  kOthers,
  kTerms,
  kUses,
  kSigns
};

/// Each matrix is documents by codes.
struct Signs {
  Dense hits;
  std::array<Dense, kSigns> of;
  /// For each code, the share of hits among as many documents that are most like it. Near 1, its
  /// terms leave little to find.
  std::vector<float> separation;
};

Signs signsOf(const Texts& texts, const Terms& terms, Pool& pool);

}  // namespace espalier::codes
