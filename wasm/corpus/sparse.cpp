#include "corpus/sparse.hpp"

#include <cmath>
#include <numeric>

namespace espalier {
namespace {

/// A few vectors of `combine`, whose sums stay in registers.
template <size_t kCount>
[[gnu::noinline]] void combineSome(std::span<const Cell> weights, const Lanes* first, size_t stride,
                                   Lanes* out) {
  Lanes sums[kCount] = {};
#pragma GCC unroll 1
  for (const Cell cell : weights) {
    const Lanes* row = first + cell.column * stride;
    for (size_t i = 0; i < kCount; ++i) sums[i] += cell.value * row[i];
  }
  for (size_t i = 0; i < kCount; ++i) out[i] = sums[i];
}

}  // namespace

void Sparse::append(std::span<const Cell> row) {
  cells_.insert(cells_.end(), row.begin(), row.end());
  offsets_.push_back(static_cast<uint32_t>(cells_.size()));
}

void Sparse::take(std::span<Sparse> parts, size_t expected) {
  size_t size = cells_.size();
  size_t count = rows();
  for (const Sparse& part : parts) {
    size += part.cells_.size();
    count += part.rows();
  }
  // Growing by doubling would copy the cells again and again, on one thread.
  if (size > cells_.capacity()) {
    const uint64_t rest = uint64_t{size} * (expected - count) / count;
    cells_.reserve(size + std::min<uint64_t>(rest + rest / 8, uint64_t{8} * size));
  }
  for (Sparse& part : parts) {
    for (const uint32_t end : std::span(part.offsets_).subspan(1))
      offsets_.push_back(static_cast<uint32_t>(cells_.size() + end));
    cells_.insert(cells_.end(), part.cells_.begin(), part.cells_.end());
    part.cells_.clear();
    part.offsets_.resize(1);
  }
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

void combine(std::span<const Cell> weights, const Dense& rows, std::span<Lanes> out) {
  const Lanes* first = rows.lanes(0).data();
  size_t at = 0;
  for (; at + 3 <= out.size(); at += 3) combineSome<3>(weights, first + at, out.size(), &out[at]);
  if (out.size() - at == 2) combineSome<2>(weights, first + at, out.size(), &out[at]);
  if (out.size() - at == 1) combineSome<1>(weights, first + at, out.size(), &out[at]);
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
