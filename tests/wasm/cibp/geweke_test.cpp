#include <gtest/gtest.h>

#include "cibp/coupling.hpp"
#include "cibp/images.hpp"
#include "cibp/moves.hpp"
#include "cibp/prior.hpp"

namespace espalier::cibp {
namespace {

constexpr size_t kPixels = 3;

Network fromPrior(Random& random) {
  const Hyperprior prior{.alpha = {6, 8},
                         .beta = {4, 4},
                         .weightPrecision = {4, 6},
                         .biasPrecision = {4, 6},
                         .noiseRate = {4, 1},
                         .noiseShape = 4};
  Network network(3, prior, prior, random);
  for (size_t unit = 0; unit < kPixels; ++unit) addCustomer(network, 0, random);
  markClipped(network);
  return network;
}

/// Sums over units, since their order means nothing.
std::vector<double> statistics(const Network& network) {
  std::vector<double> all{static_cast<double>(network.depth())};
  for (size_t l = 0; l < 3; ++l) {
    const Layer& layer = network.layers[l];
    // Edges, weights, biases, precisions, values and noise; the last four against their priors.
    std::array<double, 6> sums{};
    for (size_t unit = 0; unit < layer.width(); ++unit) {
      if (l > 0) {
        sums[0] += static_cast<double>(childCount(layer.down[unit]));
        for (const float weight : layer.down[unit]) {
          if (weight != 0)
            sums[1] += weight * weight * network.layers[l - 1].hyper.weightPrecision - 1;
        }
      }
      const Lanes noise = (layer.z[unit] - network.activation(l, unit, 0)) * network.real(0);
      sums[2] += layer.bias[unit] * layer.bias[unit] * layer.hyper.biasPrecision - 1;
      sums[3] += layer.precision[unit] * layer.hyper.noiseRate - network.prior(l).noiseShape;
      sums[4] += simd::sum(simd::abs(squash(layer.z[unit])));
      sums[5] += simd::sum(noise * noise) * layer.precision[unit] - 3;
    }
    all.insert(all.end(), sums.begin(), sums.end());
    all.insert(all.end(), {static_cast<double>(layer.width()), layer.hyper.alpha, layer.hyper.beta,
                           layer.hyper.weightPrecision, layer.hyper.noiseRate});
  }
  return all;
}

/// Geweke's test: moves that keep the posterior, with fresh data between them, keep the prior's
/// joint distribution. Each trial starts at a draw from it, so trials are independent however
/// slowly the moves mix. Gives the largest z-score of a statistic's change.
template <class Move>
double geweke(int trials, const Move& move) {
  constexpr int kSteps = 8;
  Pool pool(1);
  Work work(pool);
  Random random(7);
  LaneRandom lanes(Random(8));
  const size_t count = statistics(fromPrior(random)).size();
  std::vector<double> sum(count, 0);
  std::vector<double> squares(count, 1e-9);
  for (int trial = 0; trial < trials; ++trial) {
    Network network = fromPrior(random);
    const std::vector<double> before = statistics(network);
    for (int step = 0; step < kSteps; ++step) {
      if (step > 0 && step % 2 == 0) {
        for (size_t unit = 0; unit < kPixels; ++unit) network.drawValues(0, unit, lanes);
        markClipped(network);
      }
      move(network, random, work);
    }
    const std::vector<double> after = statistics(network);
    for (size_t s = 0; s < count; ++s) {
      sum[s] += after[s] - before[s];
      squares[s] += std::pow(after[s] - before[s], 2);
    }
  }
  double worst = 0;
  for (size_t s = 0; s < count; ++s) {
    worst = std::max(worst, std::abs(sum[s]) / std::sqrt(squares[s]));
  }
  return worst;
}

TEST(Geweke, PassesWithAllMovesOn) {
  const auto all = [](Network& network, Random& random, Work& work) {
    sweep(network, 2, random, work).take();
  };
  EXPECT_LT(geweke(1000, all), 3.5);
}

TEST(Geweke, PassesForTheMovesThatCompleteImages) {
  const auto infer = [](Network& network, Random& random, Work& work) {
    drawClipped(network, random);
    for (size_t layer = 0; layer + 1 < network.depth(); ++layer) {
      Coupling coupling(network, layer, {}, work.pool());
      coupling.listen(network, work.pool());
      coupling.update(network, 1, random, work).take();
    }
  };
  EXPECT_LT(geweke(500, infer), 3.5);
}

/// Multiplies one of the network's numbers, for the move of a layer's units.
using Mistake = void (*)(Network&, size_t layer, double factor);

/// One kind of move alone, since the others would mend most of its harm. While it runs, one number
/// in its ratio is wrong by `factor`.
template <class Move>
double gewekeWith(Mistake mistake, double factor, int trials, const Move& move) {
  return geweke(trials, [&](Network& network, Random& random, Work& work) {
    for (size_t layer = 0; layer < network.depth(); ++layer) {
      LaneArray residuals = residualsOf(network, layer, work).take();
      mistake(network, layer, factor);
      move(network, layer, residuals, random, work);
      mistake(network, layer, 1 / factor);
    }
  });
}

template <double Hyper::* kNumber, size_t kAbove = 0>
void wrong(Network& network, size_t layer, double factor) {
  network.layers[layer + kAbove].hyper.*kNumber *= factor;
}

template <size_t kAbove>
void wrongPrecisions(Network& network, size_t layer, double factor) {
  for (float& precision : network.layers[layer + kAbove].precision)
    precision *= static_cast<float>(factor);
}

TEST(Geweke, FailsForBirthsWithAWrongRatio) {
  const auto move = [](Network& network, size_t layer, LaneArray& residuals, Random& random,
                       Work&) { birthOrDeath(network, layer, residuals, random); };
  EXPECT_LT(gewekeWith(wrong<&Hyper::alpha>, 1, 400, move), 3.5);
  EXPECT_GT(gewekeWith(wrong<&Hyper::alpha>, 0.5, 400, move), 4.5);
}

TEST(Geweke, FailsForEdgesWithWrongOdds) {
  const auto move = [](Network& network, size_t layer, LaneArray&, Random& random, Work& work) {
    updateParameters(network, layer, random, work).take();
  };
  EXPECT_LT(gewekeWith(wrong<&Hyper::beta>, 1, 300, move), 3.5);
  EXPECT_GT(gewekeWith(wrong<&Hyper::beta>, 0.1, 300, move), 4.5);
}

TEST(Geweke, FailsForValuesOrShapesWithAWrongRatio) {
  const auto move = [](Network& network, size_t layer, LaneArray& residuals, Random& random,
                       Work& work) {
    updateParents(network, layer, residuals, random, work).take();
  };
  EXPECT_LT(gewekeWith(wrongPrecisions<1>, 1, 600, move), 3.5);
  EXPECT_GT(gewekeWith(wrongPrecisions<1>, 2, 200, move), 4.5);
  // Only a change of shape looks at the prior of the precisions.
  EXPECT_GT(gewekeWith(wrong<&Hyper::noiseRate, 1>, 2, 200, move), 4.5);
}

TEST(Geweke, FailsForClippedPixelsWithAWrongDeviation) {
  const auto move = [](Network& network, size_t layer, LaneArray& residuals, Random& random,
                       Work&) {
    if (layer == 0) updateClipped(network, residuals, random);
  };
  EXPECT_LT(gewekeWith(wrongPrecisions<0>, 1, 600, move), 3.5);
  EXPECT_GT(gewekeWith(wrongPrecisions<0>, 0.5, 600, move), 4.5);
}

}  // namespace
}  // namespace espalier::cibp
