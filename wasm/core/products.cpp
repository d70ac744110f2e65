#include <array>

#include "core/dense.hpp"

namespace espalier {
namespace {

constexpr size_t kSide = 2;
using Rows = std::array<const Lanes*, kSide>;

/// Each vector that is loaded serves two products.
[[gnu::noinline]] void multiplyTile(Rows left, Rows right, size_t stride,
                                    float (&products)[kSide][kSide]) {
  Lanes sums[kSide][kSide] = {};
#pragma GCC unroll 1
  for (size_t at = 0; at < stride; ++at) {
    for (size_t a = 0; a < kSide; ++a) {
      for (size_t b = 0; b < kSide; ++b) sums[a][b] += left[a][at] * right[b][at];
    }
  }
  for (size_t a = 0; a < kSide; ++a) {
    for (size_t b = 0; b < kSide; ++b) products[a][b] = simd::sum(sums[a][b]);
  }
}

Rows pairAt(const Dense& rows, size_t first) {
  return {rows.lanes(first).data(), rows.lanes(std::min(first + 1, rows.rows() - 1)).data()};
}

}  // namespace

Dense productsOf(const Dense& left, const Dense& right, Pool& pool) {
  const bool symmetric = &left == &right;
  Dense result(left.rows(), right.rows());
  pool.ranges(left.rows(), 4 * kSide, [&](size_t begin, size_t end, int) {
    float tile[kSide][kSide];
    for (size_t b = 0; b < (symmetric ? end : right.rows()); b += kSide) {
      for (size_t a = begin; a < end; a += kSide) {
        multiplyTile(pairAt(left, a), pairAt(right, b), blocksOf(left.columns()), tile);
        for (size_t i = 0; i < std::min(kSide, end - a); ++i)
          std::copy_n(tile[i], std::min(kSide, right.rows() - b), &result[a + i][b]);
      }
    }
  });
  for (size_t a = 0; symmetric && a < result.rows(); ++a) {
    for (size_t b = 0; b < a; ++b) result[b][a] = result[a][b];
  }
  return result;
}

}  // namespace espalier
