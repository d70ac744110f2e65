#include "factors/spectrum.hpp"

#include <Eigen/Cholesky>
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

using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

template <class Rows>
auto viewOf(Rows& rows) {
  using Viewed = std::conditional_t<std::is_const_v<Rows>, const Matrix, Matrix>;
  return Eigen::Map<Viewed, 0, Eigen::OuterStride<>>(
      rows[0].data(), rows.rows(), rows.columns(),
      Eigen::OuterStride<>(rows.lanes(0).size() * kLanes));
}

/// The lower triangle of a bᵀ.
Eigen::MatrixXd products(const Dense& a, const Dense& b, Pool& pool) {
  const auto size = static_cast<Eigen::Index>(a.rows());
  Matrix result = Matrix::Zero(size, size);
  pool.ranges(size, 16, [&](Eigen::Index begin, Eigen::Index end, int) {
    result.block(begin, 0, end - begin, end).noalias() =
        viewOf(a).middleRows(begin, end - begin) * viewOf(b).topRows(end).transpose();
  });
  return result.cast<double>();
}

/// Replaces the rows by mix times them.
void recombine(const Matrix& mix, Dense& rows, Pool& pool) {
  pool.ranges(rows.columns(), 256, [&](Eigen::Index begin, Eigen::Index end, int) {
    auto view = viewOf(rows);
    view.middleCols(begin, end - begin) = mix * view.middleCols(begin, end - begin);
  });
}

void orthonormalise(Dense& rows, Pool& pool) {
  for (size_t i = 0; i < rows.rows(); ++i) normalise(rows.lanes(i));
  Eigen::MatrixXd gram = products(rows, rows, pool);
  // A row that the others span shrinks to nothing, where rounding would otherwise blow it up.
  gram.diagonal().array() += 1e-4;
  const Eigen::MatrixXd inverse =
      gram.llt().matrixL().solve(Eigen::MatrixXd::Identity(gram.rows(), gram.rows()));
  recombine(inverse.cast<float>(), rows, pool);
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
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solved(products(rows, images, pool));
  recombine(solved.eigenvectors().rowwise().reverse().transpose().cast<float>(), rows, pool);
  const Eigen::VectorXf values = solved.eigenvalues().reverse().cast<float>();
  co_return Spectrum{{values.begin(), values.end()}, std::move(rows)};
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
