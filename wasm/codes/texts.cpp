#include "codes/texts.hpp"

#include <cmath>

namespace espalier::codes {
namespace {

std::vector<float> holdersOf(const Sparse& counts, size_t own) {
  std::vector<float> holders(counts.columns());
  for (size_t d = 0; d < own; ++d) {
    for (const Cell& cell : counts[d]) ++holders[cell.column];
  }
  return holders;
}

Sparse weighted(const Sparse& counts, const std::vector<float>& weights) {
  Sparse result(counts.columns());
  std::vector<Cell> row;
  for (size_t d = 0; d < counts.rows(); ++d) {
    row.assign(counts[d].begin(), counts[d].end());
    float squares = 1e-12F;
    for (Cell& cell : row) {
      cell.value = std::log1p(cell.value) * weights[cell.column];
      squares += cell.value * cell.value;
    }
    for (Cell& cell : row) cell.value /= std::sqrt(squares);
    result.append(row);
  }
  return result;
}

Dense meaningsOf(const Sparse& weights, const Dense& vectors, size_t own, Pool& pool) {
  Dense meanings(weights.rows(), vectors.columns());
  pool.ranges(weights.rows(), 256, [&](size_t begin, size_t end, int) {
    for (size_t d = begin; d < end; ++d) {
      combine(weights[d], vectors, meanings.lanes(d));
      normalise(meanings.lanes(d));
    }
  });
  Dense mean(1, vectors.columns());
  for (size_t d = 0; d < own; ++d)
    addScaled(mean.lanes(0), 1 / static_cast<float>(own), meanings.lanes(d));
  for (size_t d = 0; d < weights.rows(); ++d) {
    if (weights[d].empty()) continue;
    addScaled(meanings.lanes(d), -1, mean.lanes(0));
    normalise(meanings.lanes(d));
  }
  return meanings;
}

}  // namespace

Texts describe(const Sparse& counts, Sparse shares, Dense vectors, size_t own, Pool& pool) {
  const std::vector<float> holders = holdersOf(counts, own);
  std::vector<float> rarity(holders.size());
  std::vector<float> root(holders.size());
  for (size_t word = 0; word < holders.size(); ++word) {
    const float idf = std::log(static_cast<float>(own + 1) / std::max(1.F, holders[word]));
    rarity[word] = holders[word] > 1 ? idf : 0;
    root[word] = std::sqrt(idf);
  }
  Dense meanings = vectors.columns() > 0 ? meaningsOf(weighted(counts, root), vectors, own, pool)
                                         : Dense(counts.rows(), 0);
  for (size_t word = 0; word < vectors.rows(); ++word) normalise(vectors.lanes(word));
  return {own, weighted(counts, rarity), std::move(shares), std::move(vectors),
          std::move(meanings)};
}

}  // namespace espalier::codes
