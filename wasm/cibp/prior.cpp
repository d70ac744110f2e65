#include "cibp/prior.hpp"

namespace espalier::cibp {

void addOrphan(Network& network, size_t layer, Random& random) {
  const Hyper& hyper = network.layers[layer].hyper;
  const double bias = random.normal() / std::sqrt(hyper.biasPrecision);
  const double precision = random.gamma(network.prior(layer).noiseShape) / hyper.noiseRate;
  network.append(layer, static_cast<float>(bias), static_cast<float>(precision));
}

bool addCustomer(Network& network, size_t layer, Random& random) {
  const Hyper hyper = network.layers[layer].hyper;
  const size_t unit = network.layers[layer].width();
  const double crowd = hyper.beta + static_cast<double>(unit);
  const auto weight = [&] { return asEdge(random.normal() / std::sqrt(hyper.weightPrecision)); };
  addOrphan(network, layer, random);

  Layer& above = network.layers[layer + 1];
  for (std::vector<float>& dish : above.down) {
    if (random.uniform() * crowd < static_cast<double>(childCount(dish))) dish[unit] = weight();
  }
  bool whole = true;
  for (uint32_t fresh = random.poisson(hyper.alpha * hyper.beta / crowd); fresh > 0; --fresh) {
    if (layer + 1 == kMostDepth || above.width() >= network.widest) {
      whole = false;
      break;
    }
    whole = addCustomer(network, layer + 1, random) && whole;
    above.down.back()[unit] = weight();
  }
  LaneRandom lanes(Random(random.bits()));
  network.drawValues(layer, unit, lanes);
  return whole;
}

double harmonic(double beta, size_t customers) {
  double sum = 0;
  for (size_t k = 0; k < customers; ++k) sum += beta / (beta + static_cast<double>(k));
  return sum;
}

}  // namespace espalier::cibp
