#include "cibp/network.hpp"

#include "cibp/columns.hpp"

namespace espalier::cibp {

Network::Network(size_t imageCount, Hyperprior visible, Hyperprior hidden, Random& random)
    : images(imageCount), priors{visible, hidden}, layers(kMostDepth + 1) {
  for (size_t l = 0; l < layers.size(); ++l) {
    const Hyperprior& p = prior(l);
    layers[l].hyper = {p.alpha.draw(random), p.beta.draw(random), p.weightPrecision.draw(random),
                       p.biasPrecision.draw(random), p.noiseRate.draw(random)};
  }
}

size_t Network::depth() const {
  size_t depth = 0;
  while (layers[depth].width() > 0) ++depth;
  return depth;
}

Lanes Network::activation(size_t layer, size_t unit, size_t block) const {
  const Layer& above = layers[layer + 1];
  Lanes sum = splat(layers[layer].bias[unit]);
  for (size_t k = 0; k < above.width(); ++k) {
    const float weight = above.down[k][unit];
    if (weight != 0) sum += weight * above.u[k * blocks() + block];
  }
  return sum;
}

LaneArray Network::activations(size_t layer, size_t unit) const {
  const Layer& above = layers[layer + 1];
  std::vector<Term> terms;
  terms.reserve(above.width());
  for (size_t k = 0; k < above.width(); ++k) {
    if (above.down[k][unit] != 0) terms.push_back({u(layer + 1, k).data(), above.down[k][unit]});
  }
  LaneArray sum(blocks(), splat(layers[layer].bias[unit]));
  addTerms(terms, sum);
  return sum;
}

double Network::blurOf(size_t layer, size_t unit) const {
  if (layer > 0) return 0;
  auto exact = static_cast<double>(images);
  for (const Clipped block : std::span(clipped).subspan(unit * blocks(), blocks()))
    exact -= std::popcount<uint8_t>(block.black | block.white);
  return exact * blur * blur;
}

void Network::setValue(size_t layer, size_t unit, size_t block, Lanes z) {
  layers[layer].z[unit * blocks() + block] = z * real(block);
  if (layer > 0) layers[layer].u[unit * blocks() + block] = squash(z) * real(block);
}

void Network::drawValues(size_t layer, size_t unit, LaneRandom& random) {
  const float deviation = 1 / std::sqrt(layers[layer].precision[unit]);
  const LaneArray mean = activations(layer, unit);
  for (size_t block = 0; block < blocks(); ++block) {
    setValue(layer, unit, block, mean[block] + deviation * random.normal());
  }
}

void Network::drawHidden(LaneRandom& random, size_t given) {
  for (size_t layer = std::min(depth(), given); layer-- > 1;) {
    for (size_t unit = 0; unit < layers[layer].width(); ++unit) drawValues(layer, unit, random);
  }
}

void Network::append(size_t layer, float bias, float precision) {
  Layer& own = layers[layer];
  own.bias.push_back(bias);
  own.precision.push_back(precision);
  own.z.resize(own.width() * blocks());
  if (layer > 0) {
    own.down.emplace_back(layers[layer - 1].width(), 0.F);
    own.u.resize(own.z.size());
  }
  for (std::vector<float>& weights : layers[layer + 1].down) weights.push_back(0);
}

void Network::remove(size_t layer, size_t unit) {
  const auto erase = [unit](auto& values, size_t each = 1) {
    const auto first = values.begin() + static_cast<std::ptrdiff_t>(unit * each);
    values.erase(first, first + static_cast<std::ptrdiff_t>(each));
  };
  Layer& own = layers[layer];
  erase(own.bias);
  erase(own.precision);
  erase(own.z, blocks());
  if (layer > 0) {
    erase(own.down);
    erase(own.u, blocks());
  }
  Layer& above = layers[layer + 1];
  for (std::vector<float>& weights : above.down) erase(weights);
  for (size_t k = above.width(); k-- > 0;) {
    if (childCount(above.down[k]) == 0) remove(layer + 1, k);
  }
}

void Network::resize(size_t imageCount) {
  images = imageCount;
  for (size_t l = 0; l < layers.size(); ++l) {
    layers[l].z = LaneArray(layers[l].width() * blocks());
    layers[l].u = l > 0 ? layers[l].z : LaneArray();
  }
  clipped = std::vector<Clipped>(layers[0].z.size());
}

Network Network::withoutImages() const {
  Network bare;
  bare.widest = widest;
  bare.blur = blur;
  bare.clips = clips;
  bare.priors = priors;
  for (const Layer& layer : layers)
    bare.layers.push_back({layer.hyper, layer.bias, layer.precision, layer.down});
  return bare;
}

Network Network::withoutIdleUnits() const {
  // Of the range from -1 to 1.
  constexpr float kLeastSwing = 0.2F;
  Network bare = withoutImages();
  // From the top, since a unit that goes takes its own ancestors along.
  for (size_t layer = depth(); layer-- > 1;) {
    for (size_t unit = layers[layer].width(); unit-- > 0;) {
      LaneArray values(u(layer, unit).begin(), u(layer, unit).end());
      const float mean = centre(values, images);
      const auto [low, high] = std::ranges::minmax(std::span(floatsOf(values), images));
      if (high - low >= kLeastSwing) continue;
      for (size_t child = 0; child < layers[layer - 1].width(); ++child)
        bare.layers[layer - 1].bias[child] += mean * layers[layer].down[unit][child];
      bare.remove(layer, unit);
    }
  }
  return bare;
}

void Network::appendImages(const Network& other) {
  const auto join = [&]<class T>(std::vector<T>& own, const std::vector<T>& more) {
    std::vector<T> both;
    both.reserve(own.size() + more.size());
    for (size_t unit = 0; unit < more.size() / other.blocks(); ++unit) {
      std::copy_n(own.data() + unit * blocks(), blocks(), std::back_inserter(both));
      std::copy_n(more.data() + unit * other.blocks(), other.blocks(), std::back_inserter(both));
    }
    own = std::move(both);
  };
  for (size_t l = 0; l < layers.size(); ++l) {
    join(layers[l].z, other.layers[l].z);
    join(layers[l].u, other.layers[l].u);
  }
  join(clipped, other.clipped);
  images += other.images;
}

}  // namespace espalier::cibp
