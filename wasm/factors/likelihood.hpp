#pragma once

#include "corpus/counts.hpp"
#include "corpus/sparse.hpp"
#include "corpus/structure.hpp"

namespace espalier::factors {

/// Sets the prevalence and log-likelihood of a structure of one level, read as a latent forest in
/// which each word hangs from its owner. Its tables are counted from `holders`, the documents in
/// which each unit is on, with one added to each count.
void countTables(Structure& structure, const Sparse& holders, const Counts& documents, Pool& pool);

}  // namespace espalier::factors
