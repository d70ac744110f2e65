#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/dense.hpp"
#include "core/work.hpp"

namespace espalier {

struct Cell {
  uint32_t column;
  float value;
};

/// A matrix of real numbers, most of them zero, row by row.
class Sparse {
 public:
  explicit Sparse(size_t columns = 0) : columns_(columns) {}

  /// From fill(row, cells, thread), which appends one row's cells.
  template <class Fill>
  static Task<Sparse> build(size_t rows, size_t columns, Work& work, Fill fill) {
    constexpr size_t kGrain = 32;
    constexpr size_t kAtOnce = 64 * kGrain;
    Sparse result(columns);
    std::vector<Sparse> parts(kAtOnce / kGrain);
    for (size_t first = 0; first < rows; first += kAtOnce) {
      work.pool().ranges(std::min(kAtOnce, rows - first), kGrain,
                         [&](size_t begin, size_t end, int thread) {
                           Sparse& part = parts[begin / kGrain];
                           for (size_t row = first + begin; row < first + end; ++row) {
                             fill(row, part.cells_, thread);
                             part.offsets_.push_back(static_cast<uint32_t>(part.cells_.size()));
                           }
                         });
      result.take(parts, rows);
      co_await work.pause();
    }
    co_return result;
  }

  [[nodiscard]] size_t rows() const { return offsets_.size() - 1; }
  [[nodiscard]] size_t columns() const { return columns_; }
  [[nodiscard]] std::span<const Cell> operator[](size_t row) const {
    return {cells_.data() + offsets_[row], cells_.data() + offsets_[row + 1]};
  }

  void append(std::span<const Cell> row);

  [[nodiscard]] Sparse transposed() const;

  /// Adds to `out` each row that `weights` names, times its weight.
  void addRows(std::span<const Cell> weights, std::span<float> out) const;

 private:
  /// Moves the rows of `parts` to the end, on the way to `expected` rows.
  void take(std::span<Sparse> parts, size_t expected);

  size_t columns_;
  std::vector<uint32_t> offsets_{0};
  std::vector<Cell> cells_;
};

/// Sets `out` to the sum of each row that `weights` names, times its weight.
void combine(std::span<const Cell> weights, const Dense& rows, std::span<Lanes> out);

/// Pearson's correlation over the rows between every two columns, row by row; 0 for a column that
/// never varies.
std::vector<float> correlations(const Sparse& matrix, Pool& pool);

}  // namespace espalier
