#pragma once

#include <span>

#include "cibp/network.hpp"
#include "core/work.hpp"

/// MCMC transitions. Each leaves the posterior invariant, and `layer` is the children's layer.
namespace espalier::cibp {

/// Weights and values hold each other in place, so that independent draws of each in turn wander
/// slowly. A draw that lands this far beyond its conditional mean keeps going the same way (Adler's
/// overrelaxation). At 0 it is a Gibbs draw.
inline constexpr float kOvershoot = 0.9F;
/// sqrt(1 - kOvershoot²).
inline const float kJitter = std::sqrt(1 - kOvershoot * kOvershoot);

/// Each unit's z less its activation, by unit and then block.
Task<LaneArray> residualsOf(const Network& network, size_t layer, Work& work);

/// Updates a layer's edges, weights, biases and precisions. Returns the log-likelihood of its z
/// given its parents.
Task<double> updateParameters(Network& network, size_t layer, Random& random, Work& work);

/// Updates the z of black and white pixels, and their residuals.
void updateClipped(Network& network, std::span<Lanes> residuals, Random& random);

/// Draws them afresh, as after a move that has summed them out.
void drawClipped(Network& network, Random& random);

/// Proposes a new parent for children whose residuals go together, or the death of a parent, with
/// the ancestors that only it has. Keeps the residuals up to date.
void birthOrDeath(Network& network, size_t layer, std::span<Lanes> residuals, Random& random);

/// Updates each parent's values, and how far into its sigmoid they reach.
Task<> updateParents(Network& network, size_t layer, std::span<const Lanes> residuals,
                     Random& random, Work& work);

void updateHyper(Network& network, size_t layer, Random& random);

/// Every move on every layer, with so many proposals of a birth or death in each. Returns the
/// visible layer's log-likelihood.
Task<double> sweep(Network& network, size_t births, Random& random, Work& work);

}  // namespace espalier::cibp
