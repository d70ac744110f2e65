#include "factors/places.hpp"

#include <numeric>

#include "core/numbers.hpp"

namespace espalier::factors {
namespace {

/// A word weighs idf^kIdfPower in its document.
constexpr float kIdfPower = 0.3F;
/// The counts' part in the likeness of two documents: at most this, and half of it when so many
/// eigenvalues stand above the noise.
constexpr float kMostByCounts = 0.6F;
constexpr float kHalfTrust = 40;

}  // namespace

void centre(Dense& rows) {
  Dense mean(1, rows.columns());
  std::vector<uint32_t> filled;
  for (uint32_t row = 0; row < rows.rows(); ++row) {
    if (normalise(rows.lanes(row)) > 0) filled.push_back(row);
    addScaled(mean.lanes(0), 1, rows.lanes(row));
  }
  for (const uint32_t row : filled) {
    addScaled(rows.lanes(row), -1 / static_cast<float>(filled.size()), mean.lanes(0));
    normalise(rows.lanes(row));
  }
}

Dense sumWords(const Counts& documents, const Dense& words, Pool& pool) {
  std::vector<float> weights = documents.idf();
  for (float& weight : weights) weight = std::pow(weight, kIdfPower);
  Dense sums(documents.documents(), words.columns());
  pool.ranges(sums.rows(), 64, [&](size_t begin, size_t end, int) {
    std::vector<Cell> cells;
    for (size_t d = begin; d < end; ++d, cells.clear()) {
      for (const auto [word, count] : documents[d])
        cells.push_back({word, weights[word] * damped(count)});
      combine(cells, words, sums.lanes(d));
    }
  });
  centre(sums);
  return sums;
}

Dense meaningsOf(const Counts& documents, const Vectors& vectors, Pool& pool) {
  if (vectors.documents.rows() == 0) return sumWords(documents, vectors.words, pool);
  Dense meanings = vectors.documents;
  centre(meanings);
  return meanings;
}

Dense centresOf(const Dense& meanings, const Sparse& parts) {
  const Sparse members = parts.transposed();
  Dense centres(members.rows(), meanings.columns());
  for (size_t j = 0; j < centres.rows(); ++j) {
    combine(members[j], meanings, centres.lanes(j));
    normalise(centres.lanes(j));
  }
  return centres;
}

Dense placeDocuments(const Dense& meanings, const Weighted& weighted, const Counted& counted,
                     Pool& pool) {
  const std::vector<float>& values = counted.spectrum.values;
  const auto sound = static_cast<size_t>(std::ranges::count_if(
      values, [&](float value) { return value > std::max(counted.noise, 0.F); }));
  Dense axes = counted.spectrum.vectors.select(firstNumbers(sound));
  for (size_t j = 0; j < sound; ++j) {
    for (Lanes& lanes : axes.lanes(j))
      lanes *= std::sqrt(1 - std::max(counted.noise, 0.F) / values[j]);
  }
  axes = axes.transposed();
  Dense byCounts(meanings.rows(), sound);
  pool.ranges(sound > 0 ? byCounts.rows() : 0, 64, [&](size_t begin, size_t end, int) {
    for (size_t d = begin; d < end; ++d) combine(weighted.rows[d], axes, byCounts.lanes(d));
  });
  centre(byCounts);

  const auto evidence = static_cast<float>(std::max<size_t>(sound, 1) - 1);
  const float trust = kMostByCounts * evidence / (evidence + kHalfTrust);
  Dense places(meanings.rows(), meanings.columns() + sound);
  for (size_t d = 0; d < places.rows(); ++d) {
    std::ranges::copy(byCounts[d], std::ranges::copy(meanings[d], places[d].begin()).out);
    for (float& value : places[d].last(sound)) value *= std::sqrt(trust / (1 - trust));
    normalise(places.lanes(d));
  }
  return places;
}

Agreement agreementOf(const Counts& documents, Dense words, Dense known, Pool& pool) {
  const std::vector<double> totals = documents.wordTotals();
  const double tokens = documents.tokens();
  Dense mean(1, words.columns());
  for (size_t k = 0; k < words.rows(); ++k)
    addScaled(mean.lanes(0), static_cast<float>(totals[k] / tokens), words.lanes(k));
  const auto clear = [&](std::span<Lanes> row, size_t axes) {
    for (size_t j = 0; j < axes; ++j) addScaled(row, -dot(row, known.lanes(j)), known.lanes(j));
  };
  for (size_t j = 0; j < known.rows(); ++j) {
    clear(known.lanes(j), j);
    normalise(known.lanes(j));
  }
  // A word's product with itself is left out, and with it this much of what chance would give.
  double missing = 0;
  std::vector<float> squares(words.rows());
  for (size_t k = 0; k < words.rows(); ++k) {
    addScaled(words.lanes(k), -1, mean.lanes(0));
    clear(words.lanes(k), known.rows());
    squares[k] = dot(words.lanes(k), words.lanes(k));
    missing += squares[k] * (totals[k] / tokens) * (totals[k] / tokens);
  }
  std::vector<double> excess(documents.documents());
  pool.ranges(excess.size(), 64, [&](size_t begin, size_t end, int) {
    Dense sum(1, words.columns());
    std::vector<Cell> cells;
    for (size_t d = begin; d < end; ++d, cells.clear()) {
      double own = 0;
      for (const auto [word, count] : documents[d]) {
        cells.push_back({word, static_cast<float>(count)});
        own += double{squares[word]} * count * count;
      }
      combine(cells, words, sum.lanes(0));
      const double length = documents.length(d);
      excess[d] = (dot(sum.lanes(0), sum.lanes(0)) - own) / length + missing * (length - 1);
    }
  });
  return {
      std::accumulate(excess.begin(), excess.end(), 0.0) / tokens,
      std::sqrt(std::inner_product(excess.begin(), excess.end(), excess.begin(), 0.0)) / tokens};
}

}  // namespace espalier::factors
