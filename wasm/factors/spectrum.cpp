#include "factors/spectrum.hpp"

#include <Eigen/Eigenvalues>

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

/// Replaces each row x by (AᵀA - leftOut diag(own)) x, sixteen rows to a pass over the documents.
Task<> multiply(const Weighted& weighted, float leftOut, Dense& rows, Work& work) {
  using Panel = simd::F16;
  constexpr size_t kPanel = simd::kWidth<Panel>;
  const size_t words = rows.columns();
  const size_t atOnce = kPanel * 2 * work.pool().size();
  for (size_t first = 0; first < rows.rows(); first += atOnce) {
    const size_t count = std::min(atOnce, rows.rows() - first);
    work.pool().ranges(count, kPanel, [&](size_t begin, size_t end, int) {
      std::vector<Panel> in(words);
      std::vector<Panel> out(words);
      for (size_t i = begin; i < end; ++i) {
        for (size_t k = 0; k < words; ++k) in[k][i - begin] = rows[first + i][k];
      }
      for (size_t k = 0; k < words; ++k) out[k] = -leftOut * weighted.own[k] * in[k];
      for (size_t d = 0; d < weighted.rows.rows(); ++d) {
        const std::span<const Cell> cells = weighted.rows[d];
        Panel sum{};
        for (const Cell cell : cells) sum += cell.value * in[cell.column];
        for (const Cell cell : cells) out[cell.column] += cell.value * sum;
      }
      for (size_t i = begin; i < end; ++i) {
        for (size_t k = 0; k < words; ++k) rows[first + i][k] = out[k][i - begin];
      }
    });
    co_await work.pause();
  }
  co_return Done{};
}

/// By Gram and Schmidt's method, a group of rows at a time so that the later ones stay in cache.
void orthonormalise(Dense& rows, Pool& pool) {
  constexpr size_t kGroup = 8;
  const auto clear = [&](size_t row, size_t from, size_t to) {
    for (size_t i = from; i < to; ++i)
      addScaled(rows.lanes(row), -dot(rows.lanes(row), rows.lanes(i)), rows.lanes(i));
  };
  for (size_t i = 0; i < rows.rows(); ++i) normalise(rows.lanes(i));
  for (size_t first = 0; first < rows.rows(); first += kGroup) {
    const size_t end = std::min(rows.rows(), first + kGroup);
    for (size_t row = first; row < end; ++row) {
      clear(row, first, row);
      // Of a row that the others span, only rounding is left.
      if (normalise(rows.lanes(row)) < 1e-5F) std::ranges::fill(rows[row], 0);
    }
    pool.each(rows.rows() - end, [&](size_t i, int) { clear(end + i, first, end); });
  }
}

/// The best eigenvectors within the span of `rows`, given their images (Rayleigh and Ritz).
Spectrum solveWithin(const Dense& rows, const Dense& images, Pool& pool) {
  const auto size = static_cast<Eigen::Index>(rows.rows());
  Eigen::MatrixXd within = Eigen::MatrixXd::Zero(size, size);
  pool.each(size, [&](Eigen::Index a, int) {
    for (Eigen::Index b = a; b < size; ++b) within(b, a) = dot(rows.lanes(b), images.lanes(a));
  });
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solved(within);
  Spectrum result{std::vector<float>(size), Dense(size, rows.columns())};
  pool.each(size, [&](Eigen::Index i, int) {
    result.values[i] = static_cast<float>(solved.eigenvalues()(size - 1 - i));
    for (Eigen::Index a = 0; a < size; ++a) {
      const auto part = static_cast<float>(solved.eigenvectors()(a, size - 1 - i));
      addScaled(result.vectors.lanes(i), part, rows.lanes(a));
    }
  });
  return result;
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

Task<Spectrum> leadingSpectrum(const Weighted& weighted, size_t count, Work& work) {
  Pool& pool = work.pool();
  const size_t words = weighted.own.size();
  Dense rows(std::min(count, words), words);
  pool.each(rows.rows(), [&](size_t i, int) {
    Random random(0, {kSpectrumStart, i});
    for (float& value : rows[i]) value = static_cast<float>(random.uniform() - 0.5);
  });
  for (int product = 0; product < kProducts; ++product) {
    co_await multiply(weighted, kLeftOut, rows, work);
    orthonormalise(rows, pool);
    co_await work.pause();
  }
  Dense images = rows;
  co_await multiply(weighted, 1, images, work);
  co_return solveWithin(rows, images, pool);
}

Task<> rotate(Dense& rows, Work& work) {
  // A round-robin: in each round every row has one partner, so the pairs can run side by side.
  const size_t seats = rows.rows() | 1;
  std::vector<uint8_t> turned(seats / 2, 1);
  for (int sweep = 0; sweep < kMostSweeps && std::ranges::count(turned, 1) > 0; ++sweep) {
    std::ranges::fill(turned, 0);
    for (size_t round = 0; round < seats; ++round) {
      const auto meet = [&](size_t a, size_t b) {
        return turn(rows.lanes(a), rows.lanes(b), static_cast<float>(rows.columns()));
      };
      work.pool().each(rows.rows() / 2, [&](size_t pair, int) {
        const size_t a = (round + pair + 1) % seats;
        const size_t b = (round + seats - pair - 1) % seats;
        if (std::max(a, b) < rows.rows() && meet(a, b)) turned[pair] = 1;
      });
      co_await work.pause();
    }
  }
  co_return Done{};
}

}  // namespace espalier::factors
