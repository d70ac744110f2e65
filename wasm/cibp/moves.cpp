#include "cibp/moves.hpp"

#include "cibp/prior.hpp"

namespace espalier::cibp {

Task<LaneArray> residualsOf(const Network& network, size_t layer, Work& work) {
  LaneArray residuals = network.layers[layer].z;
  const size_t blocks = network.blocks();
  for (size_t unit = 0; unit < network.layers[layer].width(); ++unit) {
    const LaneArray mean = network.activations(layer, unit);
    for (size_t block = 0; block < blocks; ++block)
      residuals[unit * blocks + block] -= mean[block] * network.real(block);
    if (unit % 64 == 63) co_await work.pause();
  }
  co_return residuals;
}

void updateHyper(Network& network, size_t layer, Random& random) {
  Layer& own = network.layers[layer];
  const Hyperprior& prior = network.prior(layer);
  Hyper& hyper = own.hyper;
  const auto width = static_cast<double>(own.width());
  std::vector<double> customers;
  double edges = 0;
  double weights = 0;
  for (const std::vector<float>& dish : network.layers[layer + 1].down) {
    edges += customers.emplace_back(static_cast<double>(childCount(dish)));
    for (const float weight : dish) weights += weight * weight;
  }
  double biases = 0;
  double precisions = 0;
  for (size_t unit = 0; unit < own.width(); ++unit) {
    biases += own.bias[unit] * own.bias[unit];
    precisions += own.precision[unit];
  }
  hyper.weightPrecision = prior.weightPrecision.draw(random, edges / 2, weights / 2);
  hyper.biasPrecision = prior.biasPrecision.draw(random, width / 2, biases / 2);
  hyper.noiseRate = prior.noiseRate.draw(random, width * prior.noiseShape, precisions);

  const auto dishes = static_cast<double>(customers.size());
  hyper.alpha = prior.alpha.draw(random, dishes, harmonic(hyper.beta, own.width()));
  // The density of ln β, for a random walk in it.
  const auto density = [&](double beta) {
    double total = (prior.beta.shape + dishes) * std::log(beta) - prior.beta.rate * beta -
                   hyper.alpha * harmonic(beta, own.width());
    for (const double m : customers)
      total += std::lgamma(width - m + beta) - std::lgamma(width + beta);
    return total;
  };
  const double proposed = hyper.beta * std::exp(random.normal() / std::sqrt(1 + dishes));
  if (std::log(random.uniform()) < density(proposed) - density(hyper.beta)) hyper.beta = proposed;
}

Task<double> sweep(Network& network, size_t births, Random& random, Work& work) {
  double likelihood = 0;
  for (size_t layer = 0; layer < kMostDepth; ++layer) {
    if (network.layers[layer].width() > 0) {
      const double fit = co_await updateParameters(network, layer, random, work);
      LaneArray residuals = co_await residualsOf(network, layer, work);
      if (layer == 0) {
        likelihood = fit;
        updateClipped(network, residuals, random);
      }
      for (size_t i = 0; i < births; ++i) {
        birthOrDeath(network, layer, residuals, random);
        co_await work.pause();
      }
      co_await updateParents(network, layer, residuals, random, work);
    }
    updateHyper(network, layer, random);
  }
  co_return likelihood;
}

}  // namespace espalier::cibp
