#pragma once

#include "corpus/counts.hpp"
#include "corpus/sparse.hpp"
#include "sbm/kernel.hpp"

namespace espalier {

struct Division {
  /// Documents by units, largest share first. A row sums to less than 1, and is empty where there
  /// is too little to go on.
  Sparse shares;
  /// Each unit's mean posterior over the documents that are not empty.
  std::vector<float> prevalence;
};

/// Divides each document's words among the units.
///
/// With W⁺ the positive weights, P the posterior and u the counts:
/// - A token of word k is explained to the degree min(1, max_j W⁺_jk / ln 2): wholly, if some unit
///   doubles its rate. That depends on the word alone, so short and long texts are explained alike.
/// - Unit j's claim on the document is (Σ_k u_k W⁺_jk)³ (P_j + ⅕). The posterior alone will not do.
///   It is near ½ for every unit in a short text, and in a long text of two subjects it may turn
///   off either.
/// - The explained part of a token is split in proportion to claim_j (W⁺_jk + ε).
///
/// The last `removed` units are topics that the user removed. They claim as any other, and what
/// they get is unexplained. So is all of a document that one of them leads, unless a topic comes
/// close.
Task<Division> divide(const Kernel& kernel, const Counts& documents, Work& work,
                      size_t removed = 0);

/// The part of each token of a word that goes to a unit.
struct Part {
  uint32_t word;
  uint32_t unit;
  float part;
};

/// The same division of one document, word by word, among the units that raise each word.
std::vector<Part> attribute(const Kernel& kernel, const Counts& documents, uint32_t document,
                            size_t removed = 0);

}  // namespace espalier
