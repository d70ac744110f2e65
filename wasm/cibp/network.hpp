#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/archive.hpp"
#include "core/lanes.hpp"

/// A layered, directed network under the cascading Indian buffet process. Layer 0 is visible. A
/// unit has the value u = tanh(z / 2), with z ~ Normal(bias + Σ weight · parent's u, 1 /
/// precision).
namespace espalier::cibp {

inline constexpr size_t kMostWidth = 400;
inline constexpr size_t kMostDepth = 24;

struct GammaPrior {
  double shape;
  double rate;

  [[nodiscard]] double draw(Random& random, double moreShape = 0, double moreRate = 0) const {
    return random.gamma(shape + moreShape) / (rate + moreRate);
  }
};

/// The priors of one layer's hyperparameters.
struct Hyperprior {
  GammaPrior alpha{2, 3};
  GammaPrior beta{2, 2};
  GammaPrior weightPrecision{2, 2};
  GammaPrior biasPrecision{2, 2};
  GammaPrior noiseRate{2, 1};
  /// The shape of the gamma prior on each unit's precision.
  double noiseShape = 2;
};

/// What governs a layer's units: how they choose parents, and their weights, biases and precisions.
struct Hyper {
  double alpha = 1;
  double beta = 1;
  double weightPrecision = 1;
  double biasPrecision = 1;
  double noiseRate = 1;
};

struct Layer {
  [[nodiscard]] size_t width() const { return bias.size(); }
  void archive(Archive& bytes) { bytes(hyper, bias, precision, down, z, u); }

  Hyper hyper;
  std::vector<float> bias;
  std::vector<float> precision;
  /// down[unit][child] is the weight into the layer below, and exactly 0 where there is no edge.
  std::vector<std::vector<float>> down;
  /// By unit, then block of images; 0 in the lanes beyond the last image. The visible layer has no
  /// u.
  LaneArray z;
  LaneArray u;
};

struct Network {
  /// An empty network, with every layer's hyperparameters drawn from their priors.
  Network(size_t imageCount, Hyperprior visible, Hyperprior hidden, Random& random);
  Network() = default;

  /// The number of layers that have units.
  [[nodiscard]] size_t depth() const;
  [[nodiscard]] size_t blocks() const { return blocksOf(images); }
  [[nodiscard]] const Hyperprior& prior(size_t layer) const { return priors[layer == 0 ? 0 : 1]; }

  /// 1 in the lanes of a block that hold an image.
  [[nodiscard]] Lanes real(size_t block) const {
    return indicator(maskOf((1U << std::min<size_t>(kLanes, images - block * kLanes)) - 1));
  }

  /// bias + Σ weight · parent's u, for one unit and block.
  [[nodiscard]] Lanes activation(size_t layer, size_t unit, size_t block) const;

  void setValue(size_t layer, size_t unit, size_t block, Lanes z);

  /// Draws a unit's values given its parents'.
  void drawValues(size_t layer, size_t unit, LaneRandom& random);

  /// Appends a unit with no edges.
  void append(size_t layer, float bias, float precision);

  /// Removes a unit, and then every unit that no longer reaches the visible layer.
  void remove(size_t layer, size_t unit);

  /// Makes room for another number of images, with every value 0.
  void resize(size_t imageCount);

  void archive(Archive& bytes) { bytes(images, priors, layers); }

  size_t images = 0;
  std::array<Hyperprior, 2> priors;
  /// kMostDepth + 1 of them; the last is always empty.
  std::vector<Layer> layers;
};

inline Lanes squash(Lanes z) {
  return 2.F * simd::sigmoid(z) - 1.F;
}

inline size_t childCount(std::span<const float> weights) {
  return weights.size() - std::count(weights.begin(), weights.end(), 0.F);
}

/// A drawn weight as stored, where 0 would mean no edge.
inline float asEdge(double weight) {
  const auto stored = static_cast<float>(weight);
  return stored == 0 ? 1e-20F : stored;
}

}  // namespace espalier::cibp
