#include "corpus/mixed_rows.hpp"

namespace espalier {

MixedRows::MixedRows(Sparse rows) : sparse_(std::move(rows)) {
  int32_t count = 0;
  // A cell costs about as much as a vector, and the end of a row as much as several.
  for (size_t row = 0; row < sparse_.rows(); ++row)
    place_.push_back(sparse_[row].size() + 6 > blocksOf(sparse_.columns()) ? count++ : -1);
  dense_ = Dense(std::max(count, 1), sparse_.columns());
  for (size_t row = 0; row < sparse_.rows(); ++row) {
    if (place_[row] < 0) continue;
    for (const Cell cell : sparse_[row]) dense_[place_[row]][cell.column] = cell.value;
  }
}

float MixedRows::dot(size_t row, std::span<const Lanes> other) const {
  if (place_[row] >= 0) return espalier::dot(dense_.lanes(place_[row]), other);
  const auto* values = reinterpret_cast<const float*>(other.data());
  float sum = 0;
  for (const Cell cell : sparse_[row]) sum += values[cell.column] * cell.value;
  return sum;
}

void MixedRows::combine(std::span<const Cell> weights, std::span<Lanes> out,
                        std::vector<Cell>& scratch) const {
  // The dense rows go to the first half and the others to the second, with no branch to mispredict.
  if (scratch.size() < 2 * weights.size()) scratch.resize(2 * weights.size());
  Cell* const others = scratch.data() + weights.size();
  size_t dense = 0;
  size_t sparse = 0;
  for (const Cell cell : weights) {
    const int32_t place = place_[cell.column];
    scratch[dense] = {static_cast<uint32_t>(place), cell.value};
    others[sparse] = cell;
    dense += place >= 0 ? 1 : 0;
    sparse += place < 0 ? 1 : 0;
  }
  espalier::combine({scratch.data(), dense}, dense_, out);
  sparse_.addRows({others, sparse}, {reinterpret_cast<float*>(out.data()), sparse_.columns()});
}

}  // namespace espalier
