#include "factors/factorise.hpp"

namespace espalier::factors {
namespace {

/// More rounds change few topics.
constexpr int kRounds = 9;
constexpr int kSweeps = 2;
/// A load below this share of its document's largest counts as none. Higher is faster.
constexpr float kLeastLoad = 0.05F;
/// Factors whose words have a larger cosine are one subject.
constexpr float kTwins = 0.7F;

/// Lowers ½ xᵀ gram x - pull·x over x ≥ 0, a coordinate at a time. It uses up `pull`.
void descend(const Dense& gram, std::span<Lanes> pull, std::span<float> x) {
  const auto* slope = reinterpret_cast<const float*>(pull.data());
  for (size_t j = 0; j < x.size(); ++j) {
    if (x[j] > 0) addScaled(pull, -x[j], gram.lanes(j));
  }
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (size_t j = 0; j < x.size(); ++j) {
      if (x[j] == 0 && slope[j] <= 0) continue;
      const float moved = std::max(0.F, x[j] + slope[j] / (gram[j][j] + 1e-9F));
      addScaled(pull, x[j] - moved, gram.lanes(j));
      x[j] = moved;
    }
  }
}

/// Σ value × byWord[column] over a document's cells, a few vectors at a time to stay in registers.
void project(std::span<const Cell> cells, const Dense& byWord, std::span<Lanes> out) {
  const Lanes* first = byWord.lanes(0).data();
  const auto pass = [&]<size_t kCount>(size_t at) {
    Lanes sums[kCount] = {};
#pragma GCC unroll 1
    for (const Cell cell : cells) {
      const Lanes* row = first + cell.column * out.size() + at;
      for (size_t i = 0; i < kCount; ++i) sums[i] += cell.value * row[i];
    }
    for (size_t i = 0; i < kCount; ++i) out[at + i] = sums[i];
  };
  size_t at = 0;
  for (; at + 4 <= out.size(); at += 4) pass.operator()<4>(at);
  for (; at + 2 <= out.size(); at += 2) pass.operator()<2>(at);
  if (at < out.size()) pass.operator()<1>(at);
}

/// The documents' loads, going on from `before` unless that is empty.
Task<Sparse> fitLoads(const Weighted& weighted, const Dense& words, const Sparse& before,
                      Work& work) {
  const Dense gram = gramOf(words, work.pool());
  const Dense byWord = words.transposed();
  std::vector<Dense> scratch(work.pool().size(), Dense(2, words.rows()));
  const auto fill = [&](size_t d, std::vector<Cell>& cells, int thread) {
    const std::span<float> x = scratch[thread][1];
    project(weighted.rows[d], byWord, scratch[thread].lanes(0));
    if (before.rows() > 0) {
      for (const Cell cell : before[d]) x[cell.column] = cell.value;
    }
    descend(gram, scratch[thread].lanes(0), x);
    const float least = kLeastLoad * std::ranges::max(x);
    for (uint32_t j = 0; j < x.size(); ++j) {
      if (x[j] > least) cells.push_back({j, x[j]});
      x[j] = 0;
    }
  };
  co_return co_await Sparse::build(weighted.rows.rows(), words.rows(), work, fill);
}

void fitWords(const Weighted& weighted, const Sparse& loads, Dense& words, Pool& pool) {
  const Sparse byFactor = loads.transposed();
  Dense gram(words.rows(), words.rows());
  Dense pulls(words.rows(), words.columns());
  pool.each(words.rows(), [&](size_t j, int) {
    loads.addRows(byFactor[j], gram[j]);
    for (size_t k = 0; k < words.columns(); ++k) pulls[j][k] = -weighted.own[k] * words[j][k];
    weighted.rows.addRows(byFactor[j], pulls[j]);
  });
  pulls = pulls.transposed();
  Dense byWord = words.transposed();
  pool.ranges(byWord.rows(), 64, [&](size_t begin, size_t end, int) {
    for (size_t k = begin; k < end; ++k) descend(gram, pulls.lanes(k), byWord[k]);
  });
  words = byWord.transposed();
  for (size_t j = 0; j < words.rows(); ++j) normalise(words.lanes(j));
}

Dense evenFactor(size_t words) {
  Dense factor(1, words);
  std::ranges::fill(factor[0], 1);
  normalise(factor.lanes(0));
  return factor;
}

/// Drops factors with no words, and adds each twin to the first. Says whether any went.
bool tidy(Dense& words, Pool& pool) {
  const Dense cosines = gramOf(words, pool);
  std::vector<uint32_t> kept;
  for (uint32_t j = 0; j < words.rows(); ++j) {
    if (!(cosines[j][j] > 0.5F)) continue;
    const auto twin =
        std::ranges::find_if(kept, [&](uint32_t i) { return cosines[i][j] > kTwins; });
    if (twin == kept.end()) {
      kept.push_back(j);
    } else {
      addScaled(words.lanes(*twin), 1, words.lanes(j));
      normalise(words.lanes(*twin));
    }
  }
  if (kept.size() == words.rows()) return false;
  words = kept.empty() ? evenFactor(words.columns()) : words.select(kept);
  return true;
}

}  // namespace

Task<Dense> startFrom(Spectrum spectrum, Work& work) {
  Dense& rows = spectrum.vectors;
  for (size_t j = 0; j < rows.rows(); ++j) {
    for (Lanes& lanes : rows.lanes(j)) lanes *= std::sqrt(std::max(spectrum.values[j], 1e-6F));
  }
  co_await rotate(rows, work);
  for (size_t j = 0; j < rows.rows(); ++j) {
    Lanes skew{};
    for (const Lanes lanes : rows.lanes(j)) skew += lanes * lanes * lanes;
    const float sign = simd::sum(skew) < 0 ? -1 : 1;
    for (Lanes& lanes : rows.lanes(j)) lanes = simd::max(sign * lanes, Lanes{});
    normalise(rows.lanes(j));
  }
  co_return std::move(rows);
}

Task<Factors> factorise(const Weighted& weighted, Dense words, Work& work) {
  Sparse loads;
  for (int round = 0; round < kRounds; ++round) {
    loads = co_await fitLoads(weighted, words, loads, work);
    fitWords(weighted, loads, words, work.pool());
    if (round % 3 == 2 && tidy(words, work.pool())) loads = Sparse();
    work.report(0.5 + 0.45 * round / kRounds);
  }
  loads = co_await fitLoads(weighted, words, loads, work);
  co_return Factors{std::move(words), std::move(loads)};
}

}  // namespace espalier::factors
