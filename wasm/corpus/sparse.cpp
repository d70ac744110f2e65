#include "corpus/sparse.hpp"

#include <cmath>
#include <numeric>

namespace espalier {

void Sparse::append(std::span<const Cell> row) {
  cells_.insert(cells_.end(), row.begin(), row.end());
  offsets_.push_back(static_cast<uint32_t>(cells_.size()));
}

void Sparse::take(Sparse& part) {
  for (size_t row = 0; row < part.rows(); ++row) append(part[row]);
  part.cells_.clear();
  part.offsets_.resize(1);
}

Sparse Sparse::transposed() const {
  Sparse result(rows());
  result.offsets_.assign(columns_ + 1, 0);
  for (const Cell cell : cells_) ++result.offsets_[cell.column + 1];
  std::partial_sum(result.offsets_.begin(), result.offsets_.end(), result.offsets_.begin());
  result.cells_.resize(cells_.size());
  std::vector<uint32_t> next = result.offsets_;
  for (uint32_t row = 0; row < rows(); ++row) {
    for (const Cell cell : (*this)[row]) result.cells_[next[cell.column]++] = {row, cell.value};
  }
  return result;
}

void Sparse::addRows(std::span<const Cell> weights, std::span<float> out) const {
  for (const auto [row, weight] : weights) {
#pragma GCC unroll 4
    for (const Cell cell : (*this)[row]) out[cell.column] += weight * cell.value;
  }
}

std::vector<float> correlations(const Sparse& matrix, Pool& pool) {
  const size_t size = matrix.columns();
  const auto count = static_cast<float>(matrix.rows());
  const Sparse columns = matrix.transposed();
  std::vector<float> result(size * size, 0);
  std::vector<float> mean(size, 0);
  std::vector<float> deviation(size);
  pool.each(size, [&](size_t j, int) {
    matrix.addRows(columns[j], std::span(result).subspan(j * size, size));
    for (const Cell cell : columns[j]) mean[j] += cell.value / count;
    deviation[j] = std::sqrt(std::max(0.F, result[j * size + j] / count - mean[j] * mean[j]));
  });
  for (size_t a = 0; a < size; ++a) {
    for (size_t b = 0; b < size; ++b) {
      float& cell = result[a * size + b];
      cell = (cell / count - mean[a] * mean[b]) / (deviation[a] * deviation[b] + 1e-9F);
    }
  }
  return result;
}

}  // namespace espalier
