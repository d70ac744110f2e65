#include "hlta/bridges.hpp"

#include <Eigen/Core>
#include <algorithm>

namespace espalier::hlta {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;

constexpr Index kChunk = 1024;
constexpr Index kTile = 64;

/// P(latent = 1 | its island) for `rows` documents from `first` on, and zeros to the column's end.
void posteriors(const Presence& data, const Island& island, size_t first, Index rows, float* out) {
  double base = std::log(island.prior / (1 - island.prior));
  std::vector<float> weights;
  for (const Table& table : island.tables) {
    const double absent = std::log((1 - table[1]) / (1 - table[0]));
    base += absent;
    weights.push_back(static_cast<float>(std::log(table[1] / table[0]) - absent));
  }
  for (size_t block = 0; block < blocksOf(rows); ++block) {
    Lanes odds = splat(static_cast<float>(base));
    for (size_t m = 0; m < weights.size(); ++m) {
      const unsigned bits = data.columns().byte(island.members[m], first / kLanes + block);
      odds += indicator(maskOf(bits)) * weights[m];
    }
    simd::store(out + block * kLanes, simd::sigmoid(simd::max(odds, splat(-20))));
  }
  std::fill(out + rows, out + kChunk, 0.F);
}

/// The mutual information of every pair of latents, times the number of documents.
Task<MatrixXf> informationMatrix(const Presence& data, const std::vector<Island>& islands,
                                 Work& work) {
  const auto count = static_cast<Index>(islands.size());
  const auto documents = static_cast<Index>(data.documents());
  std::vector<std::pair<Index, Index>> tiles;
  for (Index a = 0; a < count; a += kTile) {
    for (Index b = 0; b <= a; b += kTile) tiles.emplace_back(a, b);
  }
  MatrixXf joint = MatrixXf::Zero(count, count);
  MatrixXf chunk(kChunk, count);
  std::vector<double> on(count, 0);
  for (Index first = 0; first < documents; first += kChunk) {
    const Index rows = std::min(kChunk, documents - first);
    work.pool().each(count, [&](size_t i, int) {
      auto column = chunk.col(static_cast<Index>(i));
      posteriors(data, islands[i], first, rows, column.data());
      on[i] += column.sum();
    });
    constexpr size_t kStep = 256;
    for (size_t done = 0; done < tiles.size(); done += kStep) {
      work.pool().each(std::min(kStep, tiles.size() - done), [&](size_t tile, int) {
        const auto [a, b] = tiles[done + tile];
        const Index high = std::min(kTile, count - a);
        const Index wide = std::min(kTile, count - b);
        joint.block(a, b, high, wide).noalias() +=
            chunk.block(0, a, rows, high).transpose() * chunk.block(0, b, rows, wide);
      });
      co_await work.pause();
    }
  }
  for (Index first = 0; first < count; first += kTile) {
    work.pool().each(std::min(kTile, count - first), [&](size_t i, int) {
      const Index b = first + static_cast<Index>(i);
      for (Index a = b + 1; a < count; ++a) {
        joint(b, a) = joint(a, b) = static_cast<float>(
            information(joint(a, b), on[a], on[b], static_cast<double>(documents)));
      }
    });
    co_await work.pause();
  }
  co_return joint;
}

/// Prim's algorithm from node 0; gives each node's children.
std::vector<std::vector<int32_t>> spanningTree(const MatrixXf& weight) {
  const auto count = static_cast<int32_t>(weight.rows());
  std::vector<std::vector<int32_t>> children(count);
  std::vector<int32_t> nearest(count, 0);
  std::vector<float> gain(weight.col(0).data(), weight.col(0).data() + count);
  std::vector<int32_t> outside;
  for (int32_t i = 1; i < count; ++i) outside.push_back(i);
  while (!outside.empty()) {
    const auto next = std::max_element(outside.begin(), outside.end(),
                                       [&](int32_t a, int32_t b) { return gain[a] < gain[b]; });
    const int32_t node = *next;
    outside.erase(next);
    children[nearest[node]].push_back(node);
    for (const int32_t other : outside) {
      if (weight(other, node) > gain[other]) {
        gain[other] = weight(other, node);
        nearest[other] = node;
      }
    }
  }
  return children;
}

}  // namespace

Task<Level> bridge(const Presence& data, std::vector<Island> islands, Work& work) {
  const MatrixXf weight = co_await informationMatrix(data, islands, work);
  const std::vector<std::vector<int32_t>> children = spanningTree(weight);
  Level level;
  std::vector<std::pair<int32_t, int32_t>> stack(1, {0, -1});
  while (!stack.empty()) {
    const auto [island, parent] = stack.back();
    stack.pop_back();
    const auto number = static_cast<int32_t>(level.islands.size());
    level.islands.push_back(std::move(islands[island]));
    level.parent.push_back(parent);
    for (size_t c = children[island].size(); c-- > 0;)
      stack.emplace_back(children[island][c], number);
  }
  level.bridges.resize(level.islands.size());
  level.bridges[0].fill(level.islands[0].prior);
  work.pool().each(level.islands.size() - 1, [&](size_t i, int) {
    const Island& z = level.islands[i + 1];
    const Island& y = level.islands[level.parent[i + 1]];
    const auto patterns = data.patterns({y.members[0], y.members[1], z.members[0], z.members[1]});
    level.bridges[i + 1] = fitBridge(y.anchored(), z.anchored(), patterns);
  });
  co_return level;
}

}  // namespace espalier::hlta
