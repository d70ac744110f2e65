#include "factors/spectrum.hpp"

#include "core/streams.hpp"

namespace espalier::factors {
namespace {

/// Products with the co-occurrence before the eigenvalues are read off.
constexpr int kProducts = 5;
/// The share of the diagonal that those products leave out. With all of it, frequent words would
/// give large negative eigenvalues, which the products would find first.
constexpr float kLeftOut = 0.5F;
constexpr int kMostSweeps = 8;
/// In radians; a smaller rotation is not made.
constexpr float kLeastAngle = 0.01F;

constexpr size_t kPanel = 16;

/// One word's values in as many rows.
struct alignas(64) Panel {
  simd::Widest parts[kPanel / simd::kWidth<simd::Widest>];

  float& operator[](size_t row) { return reinterpret_cast<float*>(parts)[row]; }

  void add(float factor, const Panel& other) {
    for (size_t i = 0; i < std::size(parts); ++i) parts[i] += factor * other.parts[i];
  }
};

/// Adds a document's part of AᵀA `in` to `out`.
[[gnu::noinline]] void spread(std::span<const Cell> document, const Panel* in, Panel* out) {
  Panel sum{};
#pragma GCC unroll 1
  for (const Cell cell : document) sum.add(cell.value, in[cell.column]);
#pragma GCC unroll 1
  for (const Cell cell : document) out[cell.column].add(cell.value, sum);
}

/// Replaces each row x after the `settled` ones by (AᵀA - leftOut diag(own)) x, a panel of rows to
/// a pass over the documents.
Task<> multiply(const Weighted& weighted, float leftOut, Dense& rows, size_t settled, Work& work) {
  const size_t words = rows.columns();
  const size_t atOnce = kPanel * 2 * work.pool().size();
  for (size_t first = settled; first < rows.rows(); first += atOnce) {
    const size_t count = std::min(atOnce, rows.rows() - first);
    work.pool().ranges(count, kPanel, [&](size_t begin, size_t end, int) {
      std::vector<Panel> in(words);
      std::vector<Panel> out(words);
      for (size_t i = begin; i < end; ++i) {
        for (size_t k = 0; k < words; ++k) in[k][i - begin] = rows[first + i][k];
      }
      for (size_t k = 0; k < words; ++k) out[k].add(-leftOut * weighted.own[k], in[k]);
      for (size_t d = 0; d < weighted.rows.rows(); ++d)
        spread(weighted.rows[d], in.data(), out.data());
      for (size_t i = begin; i < end; ++i) {
        for (size_t k = 0; k < words; ++k) rows[first + i][k] = out[k][i - begin];
      }
    });
    co_await work.pause();
  }
  co_return Done{};
}

/// Turns two rows by the best angle, if that is large enough to matter.
bool turn(std::span<Lanes> x, std::span<Lanes> y, float words) {
  Lanes sums[4] = {};
  for (size_t i = 0; i < x.size(); ++i) {
    const Lanes u = x[i] * x[i] - y[i] * y[i];
    const Lanes v = 2.F * x[i] * y[i];
    sums[0] += u;
    sums[1] += v;
    sums[2] += u * u - v * v;
    sums[3] += u * v;
  }
  const float u = simd::sum(sums[0]);
  const float v = simd::sum(sums[1]);
  const float angle = std::atan2(2 * (simd::sum(sums[3]) - u * v / words),
                                 simd::sum(sums[2]) - (u * u - v * v) / words) /
                      4;
  if (!(std::abs(angle) > kLeastAngle)) return false;
  const float cosine = std::cos(angle);
  const float sine = std::sin(angle);
  for (size_t i = 0; i < x.size(); ++i) {
    const Lanes turned = cosine * x[i] + sine * y[i];
    y[i] = cosine * y[i] - sine * x[i];
    x[i] = turned;
  }
  return true;
}

}  // namespace

Task<> orthonormalise(Dense& rows, size_t settled, Work& work) {
  constexpr size_t kGroup = 8;
  const auto clear = [&](size_t row, size_t from, size_t to) {
    for (size_t i = from; i < to; ++i)
      addScaled(rows.lanes(row), -dot(rows.lanes(row), rows.lanes(i)), rows.lanes(i));
  };
  for (size_t i = settled; i < rows.rows(); ++i) normalise(rows.lanes(i));
  // A group of rows at a time, so that the later ones stay in cache.
  for (size_t first = 0; first < rows.rows(); first += kGroup) {
    const size_t end = std::min(rows.rows(), first + kGroup);
    for (size_t row = std::max(first, settled); row < end; ++row) {
      clear(row, first, row);
      // Of a row that the others span, only rounding is left.
      if (normalise(rows.lanes(row)) < 1e-5F) std::ranges::fill(rows[row], 0);
    }
    const size_t later = std::max(end, settled);
    work.pool().each(rows.rows() - later, [&](size_t i, int) { clear(later + i, first, end); });
    co_await work.pause();
  }
  co_return Done{};
}

Subspace::Subspace(const Weighted& weighted)
    : weighted_(weighted), rows_(0, weighted.own.size()), images_(rows_) {}

Task<> Subspace::widen(size_t count, Work& work) {
  Pool& pool = work.pool();
  const size_t settled = rows_.rows();
  const size_t size = std::clamp(count, settled, rows_.columns());
  rows_.resize(size);
  pool.each(size - settled, [&](size_t i, int) {
    Random random(0, {kSpectrumStart, settled + i});
    for (float& value : rows_[settled + i]) value = static_cast<float>(random.uniform() - 0.5);
  });
  for (int product = 0; product < kProducts; ++product) {
    co_await multiply(weighted_, kLeftOut, rows_, settled, work);
    co_await orthonormalise(rows_, settled, work);
  }
  images_.resize(size);
  for (size_t i = settled; i < size; ++i)
    std::ranges::copy(rows_.lanes(i), images_.lanes(i).begin());
  co_await multiply(weighted_, 1, images_, settled, work);

  // The best eigenvectors within the span of the rows, by Rayleigh and Ritz's method.
  Dense within(size, size);
  pool.each(size, [&](size_t a, int) {
    for (size_t b = a; b < size; ++b) within[b][a] = dot(rows_.lanes(b), images_.lanes(a));
  });
  solved_ = eigenOf(within);
  co_return Done{};
}

Spectrum Subspace::leading(size_t count, Pool& pool) const {
  Spectrum result{solved_.values, Dense(std::min(count, rows_.rows()), rows_.columns())};
  result.values.resize(result.vectors.rows());
  pool.each(result.values.size(), [&](size_t i, int) {
    std::vector<Cell> parts(rows_.rows());
    for (uint32_t a = 0; a < parts.size(); ++a) parts[a] = {a, solved_.vectors[i][a]};
    combine(parts, rows_, result.vectors.lanes(i));
  });
  return result;
}

Task<> rotate(Dense& rows, Work& work) {
  // A round-robin: in each round every row has one partner, so the pairs can run side by side.
  const size_t seats = rows.rows() | 1;
  // The round in which each row last turned, counting from 1. A pair need not meet again until one
  // of them has turned.
  std::vector<size_t> turned(rows.rows(), 0);
  const auto moving = [&](size_t last, size_t round) { return last + seats > round; };
  for (size_t round = 0; round < kMostSweeps * seats && moving(std::ranges::max(turned), round);
       ++round) {
    work.pool().each(rows.rows() / 2, [&](size_t pair, int) {
      const size_t a = (round + pair + 1) % seats;
      const size_t b = (round + seats - pair - 1) % seats;
      if (std::max(a, b) >= rows.rows() || !moving(std::max(turned[a], turned[b]), round)) return;
      if (turn(rows.lanes(a), rows.lanes(b), static_cast<float>(rows.columns())))
        turned[a] = turned[b] = round + 1;
    });
    co_await work.pause();
  }
  co_return Done{};
}

}  // namespace espalier::factors
