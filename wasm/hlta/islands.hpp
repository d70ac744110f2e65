#pragma once

#include <vector>

#include "hlta/local_em.hpp"
#include "hlta/presence.hpp"
#include "hlta/structure.hpp"

namespace espalier::hlta {

/// Inputs that one binary latent explains. The first two are its anchors.
struct Island {
  double prior;
  std::vector<uint32_t> members;
  std::vector<Table> tables;

  [[nodiscard]] Anchored anchored() const { return {prior, tables[0], tables[1]}; }
};

/// Splits the pooled inputs, of which there are at least two, into islands of at least two.
Task<std::vector<Island>> findIslands(const Presence& data, std::vector<uint8_t> pooled,
                                      StructureOptions options, Work& work);

}  // namespace espalier::hlta
