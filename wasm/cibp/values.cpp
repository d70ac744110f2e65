#include "cibp/matrices.hpp"
#include "cibp/moves.hpp"

namespace espalier::cibp {
namespace {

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
  const Lanes fromBelow = simd::log((1.F + safe) / (1.F - safe));
  // The prior's density in u has the Jacobian dz/du, which is proportional to cosh²(z / 2).
  const auto density = [&](Lanes x) {
    return 2.F * simd::softplus(x) - x - 0.5F * precision * (x - mean) * (x - mean);
  };
  const LaneMask reachable = simd::abs(squash(z)) < 0.99999F;
  const LaneMask accepted = simd::log(random.uniform()) < density(fromBelow) - density(z);
  return simd::select(inside & reachable & accepted, fromBelow, z);
}

}  // namespace

Task<> updateValues(Network& network, size_t layer, int passes, std::span<const uint8_t> hidden,
                    Random& random, Work& work) {
  Layer& children = network.layers[layer];
  Layer& own = network.layers[layer + 1];
  const size_t blocks = network.blocks();
  const auto width = static_cast<Index>(own.width());
  const auto below = static_cast<Index>(children.width());
  if (width == 0) co_return Done{};

  // The children's likelihood is a quadratic in the parents' u, the same for every image but for
  // its linear term, so a pass costs width² and not the number of edges.
  MatrixXf weights(below, width);
  MatrixXf scaled(below, width);
  Eigen::VectorXf offset(width);
  work.pool().each(width, [&](size_t unit, int) {
    const auto k = static_cast<Index>(unit);
    for (Index i = 0; i < below; ++i) {
      weights(i, k) = own.down[k][i];
      scaled(i, k) = hidden.empty() || hidden[i] == 0 ? own.down[k][i] * children.precision[i] : 0;
    }
    offset[k] = scaled.col(k).dot(Eigen::Map<Eigen::VectorXf>(children.bias.data(), below));
  });
  MatrixXf stiffness(width, width);
  work.pool().ranges(width, 16, [&](size_t begin, size_t end, int) {
    const auto first = static_cast<Index>(begin);
    const auto count = static_cast<Index>(end - begin);
    stiffness.middleCols(first, count).noalias() =
        weights.transpose() * scaled.middleCols(first, count);
  });

  const uint64_t seed = random.bits();
  const auto update = [&](size_t begin, size_t end) {
    const auto rows = static_cast<Index>((end - begin) * kLanes);
    const MatrixXf linear =
        asMatrix(children.z, blocks).middleRows(static_cast<Index>(begin * kLanes), rows) * scaled;
    LaneArray mean(width);
    LaneArray u(width);
    for (size_t block = begin; block < end; ++block) {
      LaneRandom lanes(Random(seed, {block}));
      for (Index k = 0; k < width; ++k) {
        mean[k] = network.activation(layer + 1, k, block);
        u[k] = own.u[k * blocks + block];
      }
      for (int pass = 0; pass < passes; ++pass) {
        for (Index k = 0; k < width; ++k) {
          Lanes pull = simd::load<Lanes>(&linear(static_cast<Index>((block - begin) * kLanes), k)) -
                       offset[k];
          u[k] = Lanes{};
          for (Index other = 0; other < width; ++other) pull -= stiffness(other, k) * u[other];
          const Lanes z = own.z[k * blocks + block];
          network.setValue(layer + 1, k, block,
                           step(z, mean[k], own.precision[k], pull, stiffness(k, k), lanes));
          u[k] = own.u[k * blocks + block];
        }
      }
    }
  };
  const size_t grain = blocks < 16 ? 1 : 4;
  for (size_t first = 0; first < blocks; first += 32 * grain) {
    work.pool().ranges(std::min(32 * grain, blocks - first), grain,
                       [&](size_t begin, size_t end, int) { update(first + begin, first + end); });
    co_await work.pause();
  }
  co_return Done{};
}

}  // namespace espalier::cibp
