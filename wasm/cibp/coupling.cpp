#include "cibp/coupling.hpp"

#include <Eigen/Core>

namespace espalier::cibp {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;

/// Two Metropolis steps for z, whose density is Normal(z; mean, 1 / precision) times the children's
/// exp(pull u - stiffness u² / 2). One proposes from each factor, since either may be the narrow
/// one.
Lanes step(Lanes z, Lanes mean, float precision, Lanes pull, float stiffness, LaneRandom& random) {
  const Lanes fromAbove = mean + random.normal() / std::sqrt(precision);
  const Lanes u = squash(z);
  const Lanes other = squash(fromAbove);
  const Lanes gain = (other - u) * (pull - 0.5F * stiffness * (other + u));
  z = simd::select(simd::log(random.uniform()) < gain, fromAbove, z);
  if (stiffness < 1) return z;

  const Lanes proposed = pull / stiffness + random.normal() / std::sqrt(stiffness);
  const LaneMask inside = simd::abs(proposed) < 0.99999F;
  const Lanes safe = simd::select(inside, proposed, Lanes{});
  const Lanes fromBelow = unsquash(safe);
  // The prior's density in u has the Jacobian dz/du, which is proportional to cosh²(z / 2).
  const auto density = [&](Lanes x) {
    return 2.F * simd::softplus(x) - x - 0.5F * precision * (x - mean) * (x - mean);
  };
  const LaneMask reachable = simd::abs(squash(z)) < 0.99999F;
  const LaneMask accepted = simd::log(random.uniform()) < density(fromBelow) - density(z);
  return simd::select(inside & reachable & accepted, fromBelow, z);
}

size_t grainOf(size_t blocks) {
  return blocks < 16 ? 1 : 4;
}

}  // namespace

struct Coupling::Terms {
  /// Children by parents: weight times the child's precision.
  MatrixXf scaled;
  Eigen::VectorXf offset;
  MatrixXf stiffness;
};

Coupling::Coupling(const Network& network, size_t layer, std::span<const uint8_t> hidden,
                   Pool& pool)
    : layer_(layer) {
  const Layer& children = network.layers[layer];
  const Layer& own = network.layers[layer + 1];
  const auto width = static_cast<Index>(own.width());
  const auto below = static_cast<Index>(children.width());
  MatrixXf weights(below, width);
  Terms terms{MatrixXf(below, width), Eigen::VectorXf(width), MatrixXf(width, width)};
  pool.each(width, [&](size_t unit, int) {
    const auto k = static_cast<Index>(unit);
    for (Index i = 0; i < below; ++i) {
      weights(i, k) = own.down[k][i];
      terms.scaled(i, k) =
          hidden.empty() || hidden[i] == 0 ? own.down[k][i] * children.precision[i] : 0;
    }
    terms.offset[k] =
        terms.scaled.col(k).dot(Eigen::Map<const Eigen::VectorXf>(children.bias.data(), below));
  });
  pool.ranges(width, 16, [&](size_t begin, size_t end, int) {
    const auto first = static_cast<Index>(begin);
    const auto count = static_cast<Index>(end - begin);
    terms.stiffness.middleCols(first, count).noalias() =
        weights.transpose() * terms.scaled.middleCols(first, count);
  });
  terms_ = std::make_shared<const Terms>(std::move(terms));
}

void Coupling::listen(Network& network, Pool& pool) {
  const size_t blocks = network.blocks();
  const Index width = terms_->scaled.cols();
  const Eigen::Map<MatrixXf> children(floatsOf(network.layers[layer_].z),
                                      static_cast<Index>(blocks * kLanes), terms_->scaled.rows());
  pulls_.resize(blocks * width);
  pool.ranges(blocks, grainOf(blocks), [&](size_t begin, size_t end, int) {
    const auto rows = static_cast<Index>((end - begin) * kLanes);
    const MatrixXf linear =
        children.middleRows(static_cast<Index>(begin * kLanes), rows) * terms_->scaled;
    for (size_t block = begin; block < end; ++block) {
      const auto row = static_cast<Index>((block - begin) * kLanes);
      for (Index k = 0; k < width; ++k)
        pulls_[block * width + k] = simd::load<Lanes>(&linear(row, k)) - terms_->offset[k];
    }
  });
}

Task<> Coupling::update(Network& network, int passes, Random& random, Work& work) const {
  Layer& own = network.layers[layer_ + 1];
  const size_t blocks = network.blocks();
  const auto width = static_cast<Index>(own.width());
  const Terms& terms = *terms_;
  const uint64_t seed = random.bits();
  const auto update = [&](size_t begin, size_t end) {
    LaneArray mean(width);
    LaneArray u(width);
    for (size_t block = begin; block < end; ++block) {
      LaneRandom lanes(Random(seed, {block}));
      for (Index k = 0; k < width; ++k) {
        mean[k] = network.activation(layer_ + 1, k, block);
        u[k] = own.u[k * blocks + block];
      }
      for (int pass = 0; pass < passes; ++pass) {
        for (Index k = 0; k < width; ++k) {
          Lanes pull = pulls_[block * width + k];
          u[k] = Lanes{};
          for (Index other = 0; other < width; ++other)
            pull -= terms.stiffness(other, k) * u[other];
          const Lanes z = step(own.z[k * blocks + block], mean[k], own.precision[k], pull,
                               terms.stiffness(k, k), lanes);
          network.setValue(layer_ + 1, k, block, z);
          u[k] = own.u[k * blocks + block];
        }
      }
    }
  };
  const size_t grain = grainOf(blocks);
  for (size_t first = 0; first < blocks; first += 32 * grain) {
    work.pool().ranges(std::min(32 * grain, blocks - first), grain,
                       [&](size_t begin, size_t end, int) { update(first + begin, first + end); });
    co_await work.pause();
  }
  co_return Done{};
}

}  // namespace espalier::cibp
