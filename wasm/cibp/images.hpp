#pragma once

#include <span>
#include <vector>

#include "cibp/network.hpp"

/// Between pixels, from 0 to 1 and by image then pixel, and a network's visible layer.
namespace espalier::cibp {

inline Lanes toPixel(Lanes z) {
  return simd::min(simd::max((squash(z) / kSqueeze + 1.F) / 2, Lanes{}), splat(1));
}

inline Lanes fromPixel(Lanes pixel) {
  return unsquash(kSqueeze * (2.F * pixel - 1.F));
}

/// Makes these the network's images, with every hidden value 0.
void show(Network& network, std::span<const float> images);

/// Takes the black and white pixels, other than the hidden, to be that dark or light at least.
void markClipped(Network& network, std::span<const uint8_t> hidden = {});

/// Adds one pixel of each image, as `value` makes it from activation and pixel, to `out`.
template <class Value>
void addPixel(const Network& network, size_t pixel, const Value& value, std::span<float> out) {
  LaneArray values = network.activations(0, pixel);
  for (Lanes& z : values) z = value(z, pixel);
  for (size_t image = 0; image < network.images; ++image)
    out[image * network.layers[0].width() + pixel] += floatsOf(values)[image];
}

/// Images drawn from the network.
std::vector<float> observe(Network network, size_t count, Random source);

/// The same without the pixels' own noise.
std::vector<float> fantasize(Network network, size_t count, uint64_t seed);

/// A hidden unit, and the levels at which to hold it, from -1 to 1 across the range that it uses.
struct Turn {
  size_t layer;
  size_t unit;
  std::vector<float> levels;
  /// Fantasies to give beside their mean.
  size_t examples;
};

/// For each level, the mean fantasy and then the examples. Every level has the same noise, so that
/// only what the unit does to the layers below it differs.
std::vector<float> turnUnit(Network network, const Turn& turn);

}  // namespace espalier::cibp
