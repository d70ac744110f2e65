#pragma once

#include "corpus/counts.hpp"
#include "corpus/sparse.hpp"
#include "corpus/structure.hpp"

namespace espalier::factors {

/// Gives each group of documents the words that are likelier in it than outside. `parts` is
/// documents by groups. A word counts by its documents, and by a few imagined ones that go to the
/// groups nearest to its vector in `words`, so the vector decides for a rare word and the counts
/// for a common one. A word is in the skeleton of the group that it raises most.
std::vector<std::vector<Connection>> associate(const Counts& documents, const Sparse& parts,
                                               const Dense& words, Pool& pool);

}  // namespace espalier::factors
