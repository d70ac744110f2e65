#pragma once

#include <span>

#include "cibp/network.hpp"
#include "core/work.hpp"

namespace espalier::cibp {

/// Images, by image then pixel, in the order in which a chain meets them.
struct Queue {
  [[nodiscard]] std::span<const float> operator[](size_t place) const {
    return images.subspan(order[place] * pixels, pixels);
  }

  std::span<const float> images;
  size_t pixels;
  std::vector<uint32_t> order;
};

/// Lets in the next images, until the network has `count`, with hidden values that suit them. This
/// belongs to the warm-up, and is no move of the chain.
Task<> admit(Network& network, const Queue& queue, size_t count, Random random, Work& work);

}  // namespace espalier::cibp
