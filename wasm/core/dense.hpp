#pragma once

#include <span>

#include "core/lanes.hpp"
#include "core/pool.hpp"

namespace espalier {

/// A matrix whose rows are padded with zeros to whole vectors.
class Dense {
 public:
  Dense() = default;
  Dense(size_t rows, size_t columns)
      : rows_(rows), columns_(columns), stride_(blocksOf(columns)), cells_(rows * stride_) {}

  [[nodiscard]] size_t rows() const { return rows_; }
  [[nodiscard]] size_t columns() const { return columns_; }

  [[nodiscard]] std::span<Lanes> lanes(size_t row) {
    return {cells_.data() + row * stride_, stride_};
  }
  [[nodiscard]] std::span<const Lanes> lanes(size_t row) const {
    return {cells_.data() + row * stride_, stride_};
  }
  [[nodiscard]] std::span<float> operator[](size_t row) {
    return {reinterpret_cast<float*>(lanes(row).data()), columns_};
  }
  [[nodiscard]] std::span<const float> operator[](size_t row) const {
    return {reinterpret_cast<const float*>(lanes(row).data()), columns_};
  }

  /// Keeps the first rows, or adds rows of zeros.
  void resize(size_t rows) {
    rows_ = rows;
    cells_.resize(rows * stride_);
  }

  [[nodiscard]] Dense transposed() const {
    Dense result(columns_, rows_);
    for (size_t first = 0; first < rows_; first += kLanes) {
      for (size_t column = 0; column < columns_; ++column) {
        for (size_t row = first; row < std::min(rows_, first + kLanes); ++row)
          result[column][row] = (*this)[row][column];
      }
    }
    return result;
  }

  /// The given rows, in the given order.
  [[nodiscard]] Dense select(std::span<const uint32_t> chosen) const {
    Dense result(chosen.size(), columns_);
    for (size_t i = 0; i < chosen.size(); ++i)
      std::ranges::copy(lanes(chosen[i]), result.lanes(i).begin());
    return result;
  }

 private:
  size_t rows_ = 0;
  size_t columns_ = 0;
  size_t stride_ = 0;
  LaneArray cells_;
};

inline float dot(std::span<const Lanes> a, std::span<const Lanes> b) {
  Lanes sum{};
  for (size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
  return simd::sum(sum);
}

/// to += factor * from.
inline void addScaled(std::span<Lanes> to, float factor, std::span<const Lanes> from) {
  for (size_t i = 0; i < to.size(); ++i) to[i] += factor * from[i];
}

/// Scales a row to length 1, unless it is zero, and returns the length that it had.
inline float normalise(std::span<Lanes> row) {
  const float length = std::sqrt(dot(row, row));
  for (Lanes& lanes : row) lanes *= length > 1e-15F ? 1 / length : 0.F;
  return length;
}

/// The product of each row of `left` with each of `right`.
Dense productsOf(const Dense& left, const Dense& right, Pool& pool);

/// Every row's product with every other.
inline Dense gramOf(const Dense& rows, Pool& pool) {
  return productsOf(rows, rows, pool);
}

}  // namespace espalier
