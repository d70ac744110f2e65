#include <gtest/gtest.h>

#include "corpus/mixed_rows.hpp"

namespace espalier::testing {
namespace {

/// Row r has every (r + 1)th column, so the first rows are full and the last nearly empty.
float valueAt(size_t row, size_t column) {
  return column % (row + 1) == 0 ? static_cast<float>((row + 3 * column) % 7) - 3 : 0;
}

Sparse thinning(size_t rows, size_t columns) {
  Pool pool(2);
  Work work(pool);
  const auto fill = [&](size_t row, std::vector<Cell>& cells, int) {
    for (uint32_t column = 0; column < columns; column += row + 1)
      cells.push_back({column, valueAt(row, column)});
  };
  return Sparse::build(rows, columns, work, fill).take();
}

TEST(Sparse, BuildsItsRowsInOrderOverSeveralLoops) {
  const Sparse matrix = thinning(5000, 20);
  ASSERT_EQ(matrix.rows(), 5000);
  for (size_t row = 0; row < matrix.rows(); ++row) {
    ASSERT_EQ(matrix[row].size(), 19 / (row + 1) + 1);
    for (const Cell cell : matrix[row]) EXPECT_EQ(cell.value, valueAt(row, cell.column));
  }
}

TEST(MixedRows, FullAndThinRowsGiveThePlainSums) {
  for (const size_t columns : {3, 150, 160, 165}) {
    const MixedRows rows(thinning(40, columns));
    std::vector<Cell> weights;
    for (uint32_t row = 0; row < 40; row += 3) weights.push_back({row, valueAt(0, row)});
    Dense sum(1, columns);
    std::vector<Cell> scratch;
    rows.combine(weights, sum.lanes(0), scratch);
    for (size_t column = 0; column < columns; ++column) {
      float expected = 0;
      for (const auto [row, weight] : weights) expected += weight * valueAt(row, column);
      EXPECT_EQ(sum[0][column], expected);
    }
    for (size_t row = 0; row < 40; ++row) {
      float expected = 0;
      for (size_t column = 0; column < columns; ++column)
        expected += sum[0][column] * valueAt(row, column);
      EXPECT_EQ(rows.dot(row, sum.lanes(0)), expected);
    }
  }
}

}  // namespace
}  // namespace espalier::testing
