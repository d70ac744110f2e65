#pragma once

#include "corpus/sparse.hpp"

namespace espalier {

/// A sparse matrix that holds its fuller rows densely too, where whole vectors are quicker than
/// single cells.
class MixedRows {
 public:
  explicit MixedRows(Sparse rows);

  [[nodiscard]] float dot(size_t row, std::span<const Lanes> other) const;

  /// Sets `out` to the sum of each row that `weights` names, times its weight.
  void combine(std::span<const Cell> weights, std::span<Lanes> out,
               std::vector<Cell>& scratch) const;

 private:
  Sparse sparse_;
  Dense dense_;
  /// Each row's place in `dense_`, or -1.
  std::vector<int32_t> place_;
};

}  // namespace espalier
