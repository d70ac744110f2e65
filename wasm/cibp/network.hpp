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
/// Pixels fill this much of a unit's range, so that black and white have a finite z.
inline constexpr float kSqueeze = 0.8F;
/// The z of white.
inline constexpr float kClip = 2.1972246F;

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

/// For one pixel and block of images, a bit for each image in which it is black, and white.
struct Clipped {
  [[nodiscard]] bool any() const { return (black | white) != 0; }
  /// 1 where it is white, -1 where black, and otherwise 0.
  [[nodiscard]] Lanes side() const { return indicator(maskOf(white)) - indicator(maskOf(black)); }

  uint8_t black = 0;
  uint8_t white = 0;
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
    if ((block + 1) * kLanes <= images) return splat(1);
    return indicator(maskOf((1U << (images - block * kLanes)) - 1));
  }

  /// bias + Σ weight · parent's u, for one unit and block.
  [[nodiscard]] Lanes activation(size_t layer, size_t unit, size_t block) const;

  /// The same for every block.
  [[nodiscard]] LaneArray activations(size_t layer, size_t unit) const;

  void setValue(size_t layer, size_t unit, size_t block, Lanes z);

  /// Draws a unit's values given its parents'.
  void drawValues(size_t layer, size_t unit, LaneRandom& random);

  /// Draws every hidden unit's values, from the top layer down, or from the one below `given`.
  void drawHidden(LaneRandom& random, size_t given = kMostDepth);

  /// Appends a unit with no edges.
  void append(size_t layer, float bias, float precision);

  /// Removes a unit, and then every unit that no longer reaches the visible layer.
  void remove(size_t layer, size_t unit);

  /// Makes room for another number of images, with every value 0.
  void resize(size_t imageCount);

  [[nodiscard]] Network withoutImages() const;

  /// The same without the units that have one value in all the images. Such a unit is only a part
  /// of its children's biases, so the images cannot say how many there are.
  [[nodiscard]] Network withoutIdleUnits() const;

  /// Appends the images of a network that has the same units. This one's last block must be full.
  void appendImages(const Network& other);

  /// What `blur` adds to a unit's sum of squared residuals.
  [[nodiscard]] double blurOf(size_t layer, size_t unit) const;

  /// A unit's z, or u, for every image.
  [[nodiscard]] std::span<const Lanes> z(size_t layer, size_t unit) const {
    return std::span(layers[layer].z).subspan(unit * blocks(), blocks());
  }
  [[nodiscard]] std::span<const Lanes> u(size_t layer, size_t unit) const {
    return std::span(layers[layer].u).subspan(unit * blocks(), blocks());
  }

  void archive(Archive& bytes) { bytes(images, widest, blur, clips, priors, layers, clipped); }

  size_t images = 0;
  /// The prior is cut off at this many units in a hidden layer.
  size_t widest = kMostWidth;
  /// The likelihood of a pixel that is not clipped is averaged, in its logarithm, over noise of
  /// this deviation. Otherwise one that never varies would get an infinite precision and overrule
  /// the rest.
  float blur = 0;
  /// Whether black and white mean "at least this dark, or light".
  bool clips = true;
  std::array<Hyperprior, 2> priors;
  /// kMostDepth + 1 of them; the last is always empty.
  std::vector<Layer> layers;
  /// By pixel, then block. Of these pixels' z, the images say only that it is beyond ±kClip.
  std::vector<Clipped> clipped;
};

inline Lanes squash(Lanes z) {
  return 2.F * simd::sigmoid(z) - 1.F;
}

inline Lanes unsquash(Lanes u) {
  return simd::log((1.F + u) / (1.F - u));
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
