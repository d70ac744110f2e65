#include "factors/factorise.hpp"

namespace espalier::factors {
namespace {

/// More rounds change few topics. Small corpora and short texts gain most from the last ones, which
/// are made as far as this work allows, in cells times factors.
constexpr double kFewestRounds = 3;
constexpr double kMostRounds = 9;
constexpr double kMostWork = 1.8e8;
constexpr int kSweeps = 2;
/// A word's product with itself is left out by its last weights, so with none of this they
/// overshoot and swing from round to round.
constexpr float kStiffness = 0.5F;
/// A load below this share of its document's largest counts as none. Higher is faster.
constexpr float kLeastLoad = 0.05F;
/// A factor gets no load in a round unless it is pulled with this share of the least load.
constexpr float kLeastPull = 0.7F;
/// Factors whose words have a larger cosine are one subject.
constexpr float kTwins = 0.7F;

/// Lowers ½ xᵀ gram x - pull·x + ½ stiffness |x - x₀|² over x ≥ 0, a coordinate at a time from x₀.
/// It uses up `pull`.
void descend(const Dense& gram, float stiffness, std::span<Lanes> pull, std::span<float> x) {
  auto* slope = reinterpret_cast<float*>(pull.data());
  for (size_t j = 0; j < x.size(); ++j) {
    if (x[j] > 0) addScaled(pull, -x[j], gram.lanes(j));
  }
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (size_t j = 0; j < x.size(); ++j) {
      if (x[j] == 0 && slope[j] <= 0) continue;
      const float step = std::max(-x[j], slope[j] / (gram[j][j] + stiffness + 1e-9F));
      addScaled(pull, -step, gram.lanes(j));
      slope[j] -= step * stiffness;
      x[j] += step;
    }
  }
}

/// As `descend`, from the loads `before`, and only over those and the ones that are pulled hard
/// enough to be kept. Appends the loads that are.
void descendAmong(const Dense& gram, std::span<const Cell> before, Dense& scratch,
                  std::vector<Cell>& cells) {
  const std::span<float> slope = scratch[0];
  const std::span<float> x = scratch[1];
  float largest = 0;
  for (const Cell cell : before) {
    x[cell.column] = cell.value;
    largest = std::max(largest, cell.value);
  }
  combine(before, gram, scratch.lanes(2));
  addScaled(scratch.lanes(0), -1, scratch.lanes(2));
  const float least =
      kLeastPull * kLeastLoad * (before.empty() ? std::ranges::max(slope) : largest);
  const size_t first = cells.size();
  for (size_t block = 0; block < scratch.lanes(0).size(); ++block) {
    unsigned bits = bitsOf((scratch.lanes(0)[block] > least) | (scratch.lanes(1)[block] > 0));
    for (; bits != 0; bits &= bits - 1) {
      const auto j = static_cast<uint32_t>(block * kLanes + std::countr_zero(bits));
      cells.push_back({j, std::exchange(x[j], 0)});
    }
  }
  const std::span<Cell> active = std::span(cells).subspan(first);
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    largest = 0;
    for (Cell& cell : active) {
      const float* row = gram[cell.column].data();
      const float step = std::max(-cell.value, slope[cell.column] / (row[cell.column] + 1e-9F));
      largest = std::max(largest, cell.value += step);
      if (step == 0) continue;
      if (active.size() > 2 * scratch.lanes(0).size()) {
        addScaled(scratch.lanes(0), -step, gram.lanes(cell.column));
      } else {
        for (const Cell other : active) slope[other.column] -= step * row[other.column];
      }
    }
  }
  const auto faint =
      std::ranges::remove_if(active, [&](Cell c) { return c.value <= kLeastLoad * largest; });
  cells.resize(cells.size() - faint.size());
}

/// The documents' loads, going on from `before` unless that is empty.
Task<Sparse> fitLoads(const Weighted& weighted, const Dense& words, const Sparse& before,
                      Work& work) {
  const Dense gram = gramOf(words, work.pool());
  const Dense byWord = words.transposed();
  std::vector<Dense> scratch(work.pool().size(), Dense(3, words.rows()));
  const auto fill = [&](size_t d, std::vector<Cell>& cells, int thread) {
    combine(weighted.rows[d], byWord, scratch[thread].lanes(0));
    descendAmong(gram, before.rows() > 0 ? before[d] : std::span<const Cell>(), scratch[thread],
                 cells);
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
    for (size_t k = begin; k < end; ++k)
      descend(gram, kStiffness * weighted.own[k], pulls.lanes(k), byWord[k]);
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
  double cells = 1;
  for (size_t d = 0; d < weighted.rows.rows(); ++d)
    cells += static_cast<double>(weighted.rows[d].size());
  const auto rounds = static_cast<int>(std::clamp(
      kMostWork / cells / static_cast<double>(words.rows()), kFewestRounds, kMostRounds));
  Sparse loads;
  for (int round = 0; round < rounds; ++round) {
    loads = co_await fitLoads(weighted, words, loads, work);
    fitWords(weighted, loads, words, work.pool());
    if ((round % 3 == 2 || round + 1 == rounds) && tidy(words, work.pool())) loads = Sparse();
    work.report(0.5 + 0.45 * round / rounds);
  }
  loads = co_await fitLoads(weighted, words, loads, work);
  co_return Factors{std::move(words), std::move(loads)};
}

}  // namespace espalier::factors
