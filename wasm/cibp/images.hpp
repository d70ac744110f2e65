#pragma once

#include <span>
#include <vector>

#include "cibp/network.hpp"
#include "core/work.hpp"

/// Between pixels, from 0 to 1 and by image then pixel, and a network's visible layer.
namespace espalier::cibp {

/// A network of only a visible layer, which holds the images.
Network visibleNetwork(std::span<const float> images, size_t pixels, uint64_t seed);

/// Gives a layer `count` more parents, set to its principal components. This is a start and not a
/// move of the chain: births from the prior find structure slowly, so the sampler starts wide.
Task<> seedParents(Network& network, size_t layer, size_t count, Random random, Work& work);

/// The posterior mean of the pixels that `hidden` marks, averaged over the networks.
Task<std::vector<float>> complete(std::span<const Network> networks, std::span<const float> images,
                                  std::span<const uint8_t> hidden, uint64_t seed, Work& work);

/// Images drawn from the network, without the visible units' own noise.
std::vector<float> fantasize(Network network, size_t count, uint64_t seed);

}  // namespace espalier::cibp
