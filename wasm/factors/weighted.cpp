#include "factors/weighted.hpp"

#include <cmath>
#include <numeric>

#include "core/numbers.hpp"
#include "core/random.hpp"
#include "core/streams.hpp"

namespace espalier::factors {
namespace {

/// A word weighs idf^kIdfPower / documents^kRarityPower. Higher powers give narrower topics of
/// rarer words.
constexpr float kIdfPower = 0.6F;
constexpr float kRarityPower = 0.25F;
/// At 1 every document counts alike. A little less trusts long ones more, which steadies topics.
constexpr float kLengthPower = 0.75F;
/// Structure takes time in proportion to this, and gains little from more.
constexpr double kMostEntries = 4e6;

constexpr double kMostDocuments = 100'000;
/// A document with more tokens to each word of the vocabulary is thinned.
constexpr uint32_t kSaturated = 8;

/// From count(row, cells, thread), which appends a document's counts.
template <class Count>
Task<Weighted> weighRows(size_t rows, std::vector<float> weights, Count count, Work& work) {
  const auto fill = [&](size_t d, std::vector<Cell>& cells, int thread) {
    const size_t first = cells.size();
    count(d, cells, thread);
    const auto idle = std::ranges::remove_if(std::span(cells).subspan(first),
                                             [&](Cell c) { return weights[c.column] == 0; });
    cells.resize(cells.size() - idle.size());
    const std::span<Cell> row = std::span(cells).subspan(first);
    float square = 0;
    for (Cell& cell : row) {
      cell.value = weights[cell.column] * damped(static_cast<uint32_t>(cell.value));
      square += cell.value * cell.value;
    }
    const float scale = std::pow(square, -kLengthPower / 2);
    for (Cell& cell : row) cell.value *= scale;
  };
  Sparse matrix = co_await Sparse::build(rows, weights.size(), work, fill);
  std::vector<float> own(weights.size(), 0);
  for (size_t d = 0; d < rows; ++d) {
    for (const Cell cell : matrix[d]) own[cell.column] += cell.value * cell.value;
  }
  co_return Weighted{std::move(matrix), std::move(own), std::move(weights)};
}

}  // namespace

Task<Weighted> weigh(const Counts& documents, Work& work, float fewest) {
  std::vector<float> weights = documents.idf();
  const std::vector<float> holders = documents.wordDocuments();
  for (size_t k = 0; k < weights.size(); ++k)
    weights[k] = holders[k] < fewest
                     ? 0
                     : std::pow(weights[k], kIdfPower) * std::pow(holders[k] + 1, -kRarityPower);
  const auto copy = [&](size_t d, std::vector<Cell>& cells, int) {
    for (const auto [word, count] : documents[d])
      cells.push_back({word, static_cast<float>(count)});
  };
  co_return co_await weighRows(documents.documents(), std::move(weights), copy, work);
}

Task<Weighted> weighNoise(const Counts& documents, const Weighted& real, Work& work) {
  // A table of words in proportion to their totals stands in for the tokens, which may be billions.
  constexpr size_t kTable = 1 << 18;
  constexpr uint32_t kLongest = 100'000;
  std::vector<double> reached = documents.wordTotals();
  std::partial_sum(reached.begin(), reached.end(), reached.begin());
  std::vector<uint16_t> table;
  for (size_t word = 0; word < reached.size(); ++word)
    table.resize(std::lround(reached[word] / reached.back() * kTable), static_cast<uint16_t>(word));

  std::vector<std::vector<uint32_t>> tallies(work.pool().size(),
                                             std::vector<uint32_t>(documents.words(), 0));
  const auto deal = [&](size_t d, std::vector<Cell>& cells, int thread) {
    std::vector<uint32_t>& tally = tallies[thread];
    Random random(0, {kShuffledTokens, d});
    const size_t first = cells.size();
    for (uint32_t left = std::min(documents.length(d), kLongest); left > 0; --left) {
      const uint16_t word = table[random.below(kTable)];
      if (tally[word]++ == 0) cells.push_back({word, 0});
    }
    for (Cell& cell : std::span(cells).subspan(first))
      cell.value = static_cast<float>(std::exchange(tally[cell.column], 0));
  };
  co_return co_await weighRows(documents.documents(), real.weights, deal, work);
}

std::vector<uint32_t> sampledRows(const Counts& documents) {
  double entries = 0;
  for (size_t d = 0; d < documents.documents(); ++d)
    entries += static_cast<double>(documents[d].size());
  const double share = std::min(kMostEntries / entries, kMostDocuments / documents.documents());
  if (share >= 1) return firstNumbers(documents.documents());
  std::vector<uint32_t> chosen;
  for (uint32_t d = 0; d < documents.documents(); ++d) {
    uint64_t key = 0;
    for (const Entry entry : documents[d]) key = key * 1'000'003 + entry.word;
    if (Random(key).uniform() < share) chosen.push_back(d);
  }
  return chosen;
}

Counts thinned(const Counts& documents, Pool& pool) {
  const auto saturated = [&](uint32_t length) { return length > kSaturated * documents.words(); };
  if (std::ranges::none_of(documents.lengths(), saturated)) return documents;
  std::vector<uint32_t> offsets{0};
  std::vector<uint32_t> ids;
  std::vector<uint32_t> values;
  for (size_t d = 0; d < documents.documents(); ++d) {
    const uint32_t length = documents.length(d);
    const double scale = saturated(length) ? static_cast<double>(documents.words()) / length : 1;
    Random random(0, {kThinning, d});
    for (const auto [word, count] : documents[d]) {
      ids.push_back(word);
      values.push_back(static_cast<uint32_t>(scale * count + random.uniform()));
    }
    offsets.push_back(static_cast<uint32_t>(ids.size()));
  }
  std::vector<int32_t> same(documents.words());
  std::iota(same.begin(), same.end(), 0);
  Counts result(documents.words());
  result.append({offsets, ids, values}, same, pool);
  return result;
}

}  // namespace espalier::factors
