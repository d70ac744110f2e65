#pragma once

#include "sbm/kernel.hpp"
#include "sbm/tokens.hpp"

namespace espalier {

/// Each word's weights to all units, zeros included. One document's fields are then a sum of rows,
/// which needs no gather and costs nothing for the words that it lacks.
class WordRows {
 public:
  explicit WordRows(const Kernel& kernel);

  /// Call it first, and whenever the kernel's weights have changed.
  void refresh(Pool& pool);

  /// Sets one lane of `out` to D a_j + Σ_k W_jk u_k.
  void fields(std::span<const Token> document, float length, std::span<Lanes> out, int lane) const;

 private:
  /// As many sums as stay in registers.
  static constexpr size_t kVectors = 4;
  static constexpr size_t kTile = kVectors * kLanes;

  /// Aligned to whole cache lines.
  struct alignas(64) Tile {
    Lanes units[kVectors];
  };

  const Kernel& kernel_;
  /// By tile of units, then word.
  std::vector<Tile> weights_;
};

}  // namespace espalier
