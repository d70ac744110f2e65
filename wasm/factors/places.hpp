#pragma once

#include "corpus/vectors.hpp"
#include "factors/count.hpp"

namespace espalier::factors {

/// Moves the rows' mean to the origin, and gives each the length 1, before and after. A row of
/// zeros stays so.
void centre(Dense& rows);

/// Each document as the sum of its words' vectors, centred.
Dense sumWords(const Counts& documents, const Dense& words, Pool& pool);

/// Each document's own vector or else the sum of its words', centred.
Dense meaningsOf(const Counts& documents, const Vectors& vectors, Pool& pool);

/// The direction of each column of `parts`, which is documents by groups.
Dense centresOf(const Dense& meanings, const Sparse& parts);

/// Where the documents lie, as rows of length 1: by `meanings`, and beside that by the eigenvectors
/// of their counts, as far as those stand above the noise.
Dense placeDocuments(const Dense& meanings, const Weighted& weighted, const Counted& counted,
                     Pool& pool);

/// How much nearer in meaning two words of one document are than two words of the corpus.
struct Agreement {
  double mean;
  double error;
};

/// With `known` rows, whatever lies along these is first taken out of the words' vectors.
Agreement agreementOf(const Counts& documents, Dense words, Dense known, Pool& pool);

}  // namespace espalier::factors
