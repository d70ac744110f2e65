#pragma once

#include "factors/factorise.hpp"

/// What the eigenvalues miss where subjects are clear: those of few documents, and words of all.
namespace espalier::factors {

/// Adds to `found.words` a factor for each set of words that keep to the same few documents, which
/// the factors leave unexplained. Says whether there was any.
bool addRareSubjects(const Counts& documents, Factors& found);

/// Takes from its owner each word that is about as common outside that unit's documents, as the
/// words of a stock opening are.
void disownCommon(const Counts& documents, const Sparse& holders, std::span<int32_t> owners);

}  // namespace espalier::factors
