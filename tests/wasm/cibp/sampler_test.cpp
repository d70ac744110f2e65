#include <gtest/gtest.h>

#include "cibp/images.hpp"
#include "cibp/moves.hpp"
#include "cibp/prior.hpp"
#include "runs/network_run.hpp"

namespace espalier::cibp {
namespace {

double edgesInto(const Network& network, size_t layer) {
  double edges = 0;
  for (const std::vector<float>& weights : network.layers[layer + 1].down)
    edges += static_cast<double>(childCount(weights));
  return edges;
}

TEST(Prior, HasTheExpectedParentsAndDishes) {
  constexpr int kDraws = 1500;
  for (const auto& [alpha, beta] :
       {std::pair{1.0, 1.0}, {1.0, 0.5}, {0.5, 1.0}, {1.0, 2.0}, {1.5, 1.0}}) {
    Random random(1);
    double parents = 0;
    double dishes = 0;
    for (int draw = 0; draw < kDraws; ++draw) {
      Network network(0, {}, {}, random);
      network.layers[0].hyper = {.alpha = alpha, .beta = beta};
      for (int unit = 0; unit < 5; ++unit) addCustomer(network, 0, random);
      parents += edgesInto(network, 0) / 5 / kDraws;
      dishes += static_cast<double>(network.layers[1].width()) / kDraws;
    }
    EXPECT_NEAR(parents / alpha, 1, 0.08);
    EXPECT_NEAR(
        dishes / (alpha * beta *
                  (1 / beta + 1 / (beta + 1) + 1 / (beta + 2) + 1 / (beta + 3) + 1 / (beta + 4))),
        1, 0.08);
  }
}

Network fromPrior(Random& random) {
  const Hyperprior prior{.alpha = {6, 8},
                         .beta = {4, 4},
                         .weightPrecision = {4, 4},
                         .biasPrecision = {4, 4},
                         .noiseRate = {4, 1},
                         .noiseShape = 4};
  Network network(3, prior, prior, random);
  for (int unit = 0; unit < 3; ++unit) addCustomer(network, 0, random);
  return network;
}

std::vector<double> statistics(const Network& network) {
  const Layer& visible = network.layers[0];
  const Layer& first = network.layers[1];
  const bool any = first.width() > 0;
  return {static_cast<double>(first.width()),
          static_cast<double>(network.layers[2].width()),
          static_cast<double>(network.depth()),
          edgesInto(network, 0),
          edgesInto(network, 1),
          visible.hyper.alpha,
          visible.hyper.beta,
          first.hyper.alpha,
          visible.hyper.weightPrecision,
          std::log(visible.precision[0]),
          std::abs(visible.bias[0]),
          std::abs(visible.z[0][0]),
          any ? std::abs(first.u[0][0]) : 0,
          any ? std::abs(first.down[0][0]) + std::abs(first.down[0][1]) + std::abs(first.down[0][2])
              : 0};
}

/// Geweke's test: a chain that alternates sweeps with fresh data must keep the prior's joint
/// distribution. Gives the largest z-score between the two, with errors from batch means.
double geweke(BirthOdds odds, int batchSize) {
  constexpr int kBatches = 30;
  Pool pool(1);
  Work work(pool);
  Random random(7);
  LaneRandom lanes(Random(8));
  Network chain = fromPrior(random);
  const size_t count = statistics(chain).size();
  std::vector<double> sum(count, 0);
  std::vector<double> squares(count, 0);
  for (int batch = 0; batch < kBatches; ++batch) {
    std::vector<double> gap(count, 0);
    for (int i = 0; i < batchSize; ++i) {
      sweep(chain, random, work, odds).take();
      for (size_t unit = 0; unit < 3; ++unit) chain.drawValues(0, unit, lanes);
      const std::vector<double> sampled = statistics(chain);
      const std::vector<double> direct = statistics(fromPrior(random));
      for (size_t s = 0; s < count; ++s) gap[s] += sampled[s] - direct[s];
    }
    for (size_t s = 0; s < count; ++s) {
      sum[s] += gap[s];
      squares[s] += gap[s] * gap[s];
    }
  }
  double worst = 0;
  for (size_t s = 0; s < count; ++s)
    worst = std::max(worst, std::abs(sum[s]) / std::sqrt(squares[s] - sum[s] * sum[s] / kBatches));
  return worst;
}

TEST(Geweke, PassesWithAllMovesOn) {
  EXPECT_LT(geweke(birthOdds, 500), 3.5);
}

TEST(Geweke, FailsWhenTheBirthRatioIsBroken) {
  const BirthOdds broken = [](const Hyper& hyper, size_t children, size_t lone) {
    return 0.7 * birthOdds(hyper, children, lone);
  };
  EXPECT_GT(geweke(broken, 150), 6);
}

/// Images of 32 pixels, in which each of four hidden causes drives two runs of four pixels.
std::vector<float> plantedImages(size_t count, uint64_t seed) {
  Random random(seed);
  std::vector<float> images;
  for (size_t i = 0; i < count; ++i) {
    double causes[4];
    for (double& cause : causes) cause = std::tanh(random.normal());
    for (int pixel = 0; pixel < 32; ++pixel) {
      images.push_back(static_cast<float>(
          0.5 + std::tanh(0.7 * causes[pixel / 4 % 4] + 0.15 * random.normal()) / 2));
    }
  }
  return images;
}

TEST(NetworkRun, FindsAPlantedWidthAndCompletesUnseenImages) {
  Pool pool(2);
  Work work(pool);
  NetworkRun run(plantedImages(160, 1), 32, 400, 1);
  run.run(work, [] {}).take();
  EXPECT_GE(run.trace().front().widths[0], 12);
  EXPECT_NEAR(run.trace().back().widths[0], 4, 2);

  const std::vector<float> unseen = plantedImages(16, 2);
  std::vector<uint8_t> hidden(32, 0);
  std::fill(hidden.begin() + 16, hidden.end(), 1);
  const std::vector<float> completed =
      complete(std::span(run.samples()).last(2), unseen, hidden, 1, work).take();
  double error = 0;
  double spread = 0;
  for (size_t at = 0; at < unseen.size(); ++at) {
    ASSERT_TRUE(hidden[at % 32] != 0 || completed[at] == unseen[at]);
    error += std::pow(completed[at] - unseen[at], 2);
    spread += hidden[at % 32] * std::pow(0.5 - unseen[at], 2);
  }
  EXPECT_LT(error, 0.25 * spread);
}

TEST(NetworkRun, IsTheSameWithAnyThreadsAndAfterACheckpoint) {
  const std::vector<float> images = plantedImages(40, 3);
  Pool one(1);
  Work alone(one);
  NetworkRun whole(images, 32, 16, 5);
  std::vector<uint8_t> checkpoint;
  const auto save = [&] {
    if (whole.trace().size() != 3) return;
    Archive bytes;
    bytes(whole);
    checkpoint = std::move(bytes).bytes();
  };
  whole.run(alone, save).take();

  Pool three(3);
  Work together(three);
  NetworkRun resumed(images, 32, 16, 5);
  Archive{checkpoint}(resumed);
  resumed.run(together, [] {}).take();
  EXPECT_EQ(resumed.network().layers[1].down, whole.network().layers[1].down);
}

}  // namespace
}  // namespace espalier::cibp
