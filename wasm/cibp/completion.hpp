#pragma once

#include <span>
#include <vector>

#include "cibp/network.hpp"
#include "core/work.hpp"

/// The posterior mean of hidden pixels, under several networks together. Each function returns the
/// images with those pixels filled in.
namespace espalier::cibp {

struct Completion {
  std::span<const Network> networks;
  /// By image then pixel.
  std::span<const float> images;
  /// 1 for each pixel to fill in.
  std::span<const uint8_t> hidden;
  /// False for the networks of version 1 files, which took black and white as exact values.
  bool clips;
  uint64_t seed;

  /// The pixels that are hidden, or else those that are shown.
  [[nodiscard]] std::vector<uint32_t> pixels(bool areHidden) const;
};

/// By whichever of the two ways suits the number of pixels shown.
Task<std::vector<float>> complete(Completion task, Work& work);

/// Samples each image's hidden units. It stays near the first explanation that it finds.
Task<std::vector<float>> completeBySampling(Completion task, Work& work);

/// Draws many images from the networks, and fits a plane to those whose shown pixels are most like
/// each image's. It weighs all explanations, but needs more draws the more pixels are shown.
Task<std::vector<float>> completeByFantasies(Completion task, Work& work);

}  // namespace espalier::cibp
