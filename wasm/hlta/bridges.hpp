#pragma once

#include <vector>

#include "hlta/islands.hpp"

namespace espalier::hlta {

/// One level: its islands, numbered depth-first along the tree that links their latents.
struct Level {
  std::vector<Island> islands;
  std::vector<int32_t> parent;
  /// P(latent | its parent).
  std::vector<Table> bridges;
};

/// Links the islands by the maximum spanning tree of their latents' mutual information.
Task<Level> bridge(const Presence& data, std::vector<Island> islands, Work& work);

}  // namespace espalier::hlta
