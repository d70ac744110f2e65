#pragma once

#include <span>

#include "cibp/network.hpp"
#include "core/work.hpp"

/// MCMC transitions. Each leaves the posterior invariant, and `layer` is the children's layer.
namespace espalier::cibp {

/// Gibbs updates of a layer's edges, weights, biases and precisions. Returns the log-likelihood of
/// its z given its parents.
Task<double> updateParameters(Network& network, size_t layer, Random& random, Work& work);

/// Metropolis updates of the parents' values, `passes` times over. Children that `hidden` marks are
/// left out, which for visible units is the same as summing over them.
Task<> updateValues(Network& network, size_t layer, int passes, std::span<const uint8_t> hidden,
                    Random& random, Work& work);

/// The prior and proposal odds of going from `lone` parents of one child each to one more.
using BirthOdds = double (*)(const Hyper& hyper, size_t children, size_t lone);
double birthOdds(const Hyper& hyper, size_t children, size_t lone);

/// Proposes the birth or the death of a parent that has one child, with the ancestors only it has.
void birthOrDeath(Network& network, size_t layer, Random& random, BirthOdds odds);

void updateHyper(Network& network, size_t layer, Random& random);

/// Every move on every layer. Returns the visible layer's log-likelihood.
Task<double> sweep(Network& network, Random& random, Work& work, BirthOdds odds = birthOdds);

/// A weight's Gaussian posterior, and the odds that the data give its edge.
struct WeightPosterior {
  /// `fit` is the parent's u times the residual without it, and `square` its u times itself.
  WeightPosterior(double fit, double square, double noisePrecision, double priorPrecision)
      : precision(priorPrecision + noisePrecision * square),
        mean(noisePrecision * fit / precision),
        odds(std::sqrt(priorPrecision / precision) *
             std::exp(std::min(precision * mean * mean / 2, 200.0))) {}

  [[nodiscard]] float draw(double normal) const {
    return asEdge(mean + normal / std::sqrt(precision));
  }

  double precision;
  double mean;
  double odds;
};

}  // namespace espalier::cibp
