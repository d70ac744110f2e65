#include "cibp/moves.hpp"

#include "cibp/prior.hpp"

namespace espalier::cibp {
namespace {

constexpr int kBirthsAndDeaths = 8;
constexpr int kValuePasses = 3;

/// The posterior of the weight from `parent` to `child`, given everything else.
WeightPosterior weigh(const Network& network, size_t layer, size_t child, size_t parent) {
  const Layer& own = network.layers[layer];
  const Layer& above = network.layers[layer + 1];
  Lanes fit{};
  Lanes square{};
  for (size_t block = 0; block < network.blocks(); ++block) {
    const Lanes u = above.u[parent * network.blocks() + block];
    const Lanes rest = network.activation(layer, child, block) - above.down[parent][child] * u;
    fit += u * (own.z[child * network.blocks() + block] - rest);
    square += u * u;
  }
  return {simd::sum(fit), simd::sum(square), own.precision[child], own.hyper.weightPrecision};
}

}  // namespace

double birthOdds(const Hyper& hyper, size_t children, size_t lone) {
  const auto count = static_cast<double>(children);
  return count * hyper.alpha * hyper.beta / (hyper.beta + count - 1) /
         static_cast<double>(lone + 1);
}

void birthOrDeath(Network& network, size_t layer, Random& random, BirthOdds odds) {
  const Layer& own = network.layers[layer];
  Layer& above = network.layers[layer + 1];
  std::vector<size_t> lone;
  for (size_t k = 0; k < above.width(); ++k) {
    if (childCount(above.down[k]) == 1) lone.push_back(k);
  }
  if (random.uniform() < 0.5) {
    if (layer + 1 == kMostDepth || above.width() == kMostWidth) return;
    // The newcomer's ancestry, parameters and values come from the prior, and so cancel in the
    // ratio.
    const size_t child = random.below(static_cast<uint32_t>(own.width()));
    const size_t parent = above.width();
    const bool whole = addCustomer(network, layer + 1, random);
    const WeightPosterior posterior = weigh(network, layer, child, parent);
    if (whole && random.uniform() < posterior.odds * odds(own.hyper, own.width(), lone.size())) {
      above.down[parent][child] = posterior.draw(random.normal());
    } else {
      network.remove(layer + 1, parent);
    }
  } else if (!lone.empty()) {
    const size_t parent = lone[random.below(static_cast<uint32_t>(lone.size()))];
    size_t child = 0;
    while (above.down[parent][child] == 0) ++child;
    const double keep =
        weigh(network, layer, child, parent).odds * odds(own.hyper, own.width(), lone.size() - 1);
    if (random.uniform() * keep < 1) network.remove(layer + 1, parent);
  }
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

Task<double> sweep(Network& network, Random& random, Work& work, BirthOdds odds) {
  double likelihood = 0;
  for (size_t layer = 0; layer < kMostDepth; ++layer) {
    if (network.layers[layer].width() > 0) {
      const double fit = co_await updateParameters(network, layer, random, work);
      if (layer == 0) likelihood = fit;
      co_await updateValues(network, layer, kValuePasses, {}, random, work);
      for (int i = 0; i < kBirthsAndDeaths; ++i) birthOrDeath(network, layer, random, odds);
    }
    updateHyper(network, layer, random);
  }
  co_return likelihood;
}

}  // namespace espalier::cibp
