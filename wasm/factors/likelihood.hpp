#pragma once

#include "corpus/counts.hpp"
#include "corpus/sparse.hpp"
#include "corpus/structure.hpp"

namespace espalier::factors {

/// The mean log-likelihood of a document's word presence under a structure of one level, read as a
/// latent forest: each word hangs from its owner. Its tables are counted from `holders`, the
/// documents in which each unit is on, with one added to each count.
double forestLogLikelihood(const Structure& structure, const Sparse& holders,
                           const Counts& documents, Pool& pool);

}  // namespace espalier::factors
