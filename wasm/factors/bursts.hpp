#pragma once

#include "corpus/counts.hpp"
#include "corpus/sparse.hpp"

namespace espalier::factors {

/// Words that a document uses again and again once it uses them at all.
struct Bursts {
  std::vector<uint32_t> words;
  /// By document and burst: 1 where the document dwells on its word.
  Sparse loads;
};

/// At most `most` of them, by how much a unit of their own would gain.
Bursts findBursts(const Counts& documents, size_t most);

}  // namespace espalier::factors
