#include "factors/neighbours.hpp"

#include "core/numbers.hpp"
#include "core/shorts.hpp"
#include "core/streams.hpp"

namespace espalier::factors {
namespace {

/// Rows meet if they share a leaf in one of the trees.
constexpr size_t kTrees = 6;
constexpr size_t kLeaf = 256;
/// A node is cut between two centres, which settle on this many of its rows.
constexpr size_t kPolled = 48;
constexpr float kScale = 16'384;
constexpr size_t kSide = 3;

struct Near {
  int32_t product = std::numeric_limits<int32_t>::min();
  uint32_t row = 0;
};

/// The scalar products of kSide neighbouring rows with as many others.
[[gnu::noinline]] void multiplyTile(const Shorts* left, const Shorts* right, size_t stride,
                                    int32_t (&products)[kSide][kSide]) {
  Shorts sums[kSide][kSide] = {};
#pragma GCC unroll 1
  for (size_t at = 0; at < stride; ++at) {
    for (size_t a = 0; a < kSide; ++a) {
      for (size_t b = 0; b < kSide; ++b)
        sums[a][b] += pairProducts(left[a * stride + at], right[b * stride + at]);
    }
  }
  for (size_t a = 0; a < kSide; ++a) {
    for (size_t b = 0; b < kSide; ++b)
      products[a][b] = sums[a][b][0] + sums[a][b][1] + sums[a][b][2] + sums[a][b][3];
  }
}

class Search {
 public:
  Search(const Dense& points, size_t count)
      : points_(points), count_(count), stride_(blocksOf(points.columns())) {
    for (size_t row = 0; row < points.rows(); ++row) {
      for (const Lanes lanes : points.lanes(row)) shorts_.push_back(toShorts(kScale * lanes));
    }
    nearest_.resize(points.rows() * count);
  }

  /// Puts the half of the rows that lean to one of two centres first.
  void halve(std::span<uint32_t> rows, Random random) const {
    const auto pick = [&] { return points_.lanes(rows[random.below(rows.size())]); };
    Dense centres(2, points_.columns());
    for (size_t side = 0; side < 2; ++side) addScaled(centres.lanes(side), 1, pick());
    float lengths[] = {1, 1};
    for (size_t i = 0; i < kPolled; ++i) {
      const std::span<const Lanes> point = pick();
      const size_t side =
          dot(point, centres.lanes(0)) * lengths[1] > dot(point, centres.lanes(1)) * lengths[0] ? 0
                                                                                                : 1;
      addScaled(centres.lanes(side), 1, point);
      lengths[side] = std::sqrt(dot(centres.lanes(side), centres.lanes(side)));
    }
    std::vector<Shorts> axis;
    axis.reserve(stride_);
    for (size_t at = 0; at < stride_; ++at) {
      axis.push_back(toShorts(kScale / 2 *
                              (centres.lanes(0)[at] / (lengths[0] + 1e-9F) -
                               centres.lanes(1)[at] / (lengths[1] + 1e-9F))));
    }
    std::vector<std::pair<int32_t, uint32_t>> leans;
    for (const uint32_t row : rows) {
      Shorts sum{};
      for (size_t at = 0; at < stride_; ++at)
        sum += pairProducts(axis[at], shorts_[row * stride_ + at]);
      leans.emplace_back(sum[0] + sum[1] + sum[2] + sum[3], row);
    }
    std::ranges::nth_element(leans, leans.begin() + std::ssize(leans) / 2);
    for (size_t i = 0; i < rows.size(); ++i) rows[i] = leans[i].second;
  }

  /// Compares every two of the rows.
  void meet(std::span<const uint32_t> rows) {
    std::vector<Shorts> leaf((rows.size() + kSide) * stride_);
    std::vector<int32_t> least(rows.size() + kSide);
    for (size_t i = 0; i < rows.size(); ++i) {
      std::copy_n(&shorts_[rows[i] * stride_], stride_, &leaf[i * stride_]);
      least[i] = nearestTo(rows[i]).back().product;
    }
    int32_t products[kSide][kSide];
    for (size_t left = 0; left < rows.size(); left += kSide) {
      for (size_t right = 0; right <= left; right += kSide) {
        multiplyTile(&leaf[left * stride_], &leaf[right * stride_], stride_, products);
        for (size_t a = left; a < std::min(left + kSide, rows.size()); ++a) {
          for (size_t b = right; b < std::min(right + kSide, a); ++b) {
            const int32_t product = products[a - left][b - right];
            if (product > least[a]) least[a] = offer(rows[a], {product, rows[b]});
            if (product > least[b]) least[b] = offer(rows[b], {product, rows[a]});
          }
        }
      }
    }
  }

  std::span<Near> nearestTo(size_t row) {
    return std::span(nearest_).subspan(row * count_, count_);
  }

 private:
  /// Returns the product that the next offer must beat.
  [[gnu::noinline]] int32_t offer(uint32_t row, Near other) {
    const std::span<Near> nearest = nearestTo(row);
    size_t place = count_ - 1;
    while (place > 0 && nearest[place - 1].product < other.product) --place;
    // If an earlier tree found it, it stands among its equals.
    for (size_t i = place; i > 0 && nearest[i - 1].product == other.product; --i) {
      if (nearest[i - 1].row == other.row) return nearest.back().product;
    }
    for (size_t i = place; i < count_; ++i) std::swap(nearest[i], other);
    return nearest.back().product;
  }

  const Dense& points_;
  size_t count_;
  size_t stride_;
  std::vector<Shorts> shorts_;
  std::vector<Near> nearest_;
};

}  // namespace

Task<Sparse> findNeighbours(const Dense& points, size_t count, Work& work) {
  Pool& pool = work.pool();
  Search search(points, count);
  const bool few = points.rows() <= kTrees * kLeaf;
  for (size_t tree = 0; tree < (few ? 1 : kTrees); ++tree) {
    std::vector<uint32_t> order = firstNumbers(points.rows());
    std::vector<std::span<uint32_t>> nodes{order};
    while (!few && nodes.back().size() > kLeaf) {
      pool.each(nodes.size(), [&](size_t i, int) {
        search.halve(nodes[i], Random(0, {kNeighbourTrees, tree, nodes.size() + i}));
      });
      for (const std::span<uint32_t> node : std::exchange(nodes, {})) {
        nodes.push_back(node.first(node.size() / 2));
        nodes.push_back(node.subspan(node.size() / 2));
      }
    }
    pool.each(nodes.size(), [&](size_t i, int) { search.meet(nodes[i]); });
    co_await work.pause();
  }
  const auto fill = [&](size_t row, std::vector<Cell>& cells, int) {
    for (const Near near : search.nearestTo(row)) {
      if (near.product > 0)
        cells.push_back({near.row, static_cast<float>(near.product) / (kScale * kScale)});
    }
  };
  co_return co_await Sparse::build(points.rows(), points.rows(), work, fill);
}

}  // namespace espalier::factors
