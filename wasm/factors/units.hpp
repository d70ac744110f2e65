#pragma once

#include "corpus/structure.hpp"
#include "corpus/vectors.hpp"
#include "factors/count.hpp"

namespace espalier::factors {

/// The units that the documents bear out, in no order.
struct Units {
  /// Documents by units, as their shares will be.
  Sparse shares{0};
  /// By unit, the documents in which it is on.
  Sparse holders{0};
  /// Each word's unit, or -1.
  std::vector<int32_t> owners;
  /// Each unit's connections if vectors informed them, and otherwise none.
  std::vector<std::vector<Connection>> mask;
  /// Likewise the documents' vectors.
  Dense meanings;
  bool featureless = false;
  bool clear = false;
};

/// Groups the documents by their vectors and their counts together. It factorises the counts alone
/// where vectors add nothing: if there are none, if the documents are too long to have one subject
/// each, or if the counts show clear subjects that leave nothing for vectors to explain.
Task<Units> findUnits(const Counts& documents, Vectors vectors, CountOptions options, Work& work);

}  // namespace espalier::factors
