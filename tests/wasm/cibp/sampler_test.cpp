#include <gtest/gtest.h>

#include "cibp/completion.hpp"
#include "cibp/images.hpp"
#include "cibp/lattice.hpp"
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

TEST(Lattice, SumsAValueOutAsAFineIntegralDoes) {
  Random random(1);
  LaneRandom lanes(random);
  const Network network(1, {}, {}, random);
  const Lattice lattice({{splat(0.4F)}, 1.5F, 0.1F, {splat(3)}, 8}, lanes);
  double integral = 0;
  for (int i = -8000; i < 8000; ++i) {
    const double x = 1e-3 * i;
    const double v = std::tanh((0.4 + 1.5 * x) / 2) - 0.1;
    integral += 1e-3 * std::exp(3 * v - 4 * v * v - x * x / 2) / std::sqrt(2 * std::numbers::pi);
  }
  EXPECT_NEAR(lattice.logIntegral(network), std::log(integral), 5e-3);
}

/// Each unit has one parent, whose place is its own modulo the width above.
Network tree(const std::vector<size_t>& widths) {
  Random random(1);
  Network network(0, {}, {}, random);
  for (size_t l = 0; l < widths.size(); ++l) {
    for (size_t unit = 0; unit < widths[l]; ++unit) {
      network.append(l, 0, l == 0 ? 16.F : l + 1 < widths.size() ? 1 : 0.25F);
      for (size_t child = unit; l > 0 && child < widths[l - 1]; child += widths[l])
        network.layers[l].down[unit][child] = l == 1 ? 1.5F : 2.5F;
    }
  }
  return network;
}

Plan planFor(const Network& network, size_t images, size_t sweeps) {
  return {.images = observe(network, images, Random(1)),
          .pixels = network.layers[0].width(),
          .sweeps = sweeps,
          .widest = kMostWidth,
          .kept = 2,
          .seed = 1};
}

constexpr std::array kBothStarts{Start::kEmpty, Start::kWide};

TEST(NetworkRun, FindsAPlantedDepthAndWidthFromEitherStart) {
  for (const std::vector<size_t>& widths : {std::vector<size_t>{12, 3}, {16, 4, 1}}) {
    Pool pool(2);
    Work work(pool);
    NetworkRun run(planFor(tree(widths), 160, 1200), kBothStarts);
    run.run(work, [] {}).take();
    EXPECT_LE(run.chains()[0].trace()[0].edges, 12);
    EXPECT_GE(run.chains()[1].trace()[0].widths[0], 4 * widths[1]);
    for (const Chain& chain : run.chains()) {
      const auto kept = std::span(chain.trace()).last(chain.trace().size() / 2);
      const auto right = std::ranges::count_if(kept, [&](const Chain::Point& point) {
        return point.widths.size() + 1 == widths.size() && point.widths[0] == widths[1];
      });
      EXPECT_GT(2 * right, kept.size()) << "hidden layers: " << widths.size() - 1;
    }
  }
}

TEST(NetworkRun, FindsAUnitForEachBlackAndWhiteBarFromEitherStart) {
  constexpr size_t kSide = 8;
  Plan plan{.pixels = kSide * kSide, .sweeps = 4000, .widest = kMostWidth, .kept = 2, .seed = 1};
  Random random(3);
  for (int image = 0; image < 300; ++image) {
    std::array<bool, 2 * kSide> bars{};
    for (bool& bar : bars) bar = random.uniform() < 0.125;
    for (size_t pixel = 0; pixel < plan.pixels; ++pixel)
      plan.images.push_back(bars[pixel / kSide] || bars[kSide + pixel % kSide] ? 1 : 0);
  }
  Pool pool(2);
  Work work(pool);
  NetworkRun run(plan, kBothStarts);
  run.run(work, [] {}).take();
  for (const Chain& chain : run.chains()) {
    const auto kept = std::span(chain.trace()).last(chain.trace().size() / 2);
    // The bars are independent, so they need no second layer. A spare unit comes and goes.
    const auto right = std::ranges::count_if(kept, [](const Chain::Point& point) {
      return point.widths.size() == 1 && point.widths[0] >= 2 * kSide &&
             point.widths[0] <= 2 * kSide + 1;
    });
    EXPECT_GT(2 * right, kept.size());
  }
}

TEST(Network, FoldsAnIdleUnitIntoItsChildrensBiases) {
  Network network = tree({6, 3, 1});
  network.resize(11);
  LaneRandom lanes(Random(1));
  network.drawHidden(lanes);
  for (size_t block = 0; block < network.blocks(); ++block)
    network.setValue(1, 1, block, splat(30));
  const Network active = network.withoutIdleUnits();
  EXPECT_EQ(active.layers[1].width(), 2);
  EXPECT_EQ(active.layers[2].down[0].size(), 2);
  for (size_t pixel = 0; pixel < 6; ++pixel)
    EXPECT_NEAR(active.layers[0].bias[pixel], pixel % 3 == 1 ? 1.5 : 0, 1e-5);
}

TEST(NetworkRun, IsTheSameWithAnyThreadsAndAfterACheckpoint) {
  const Plan plan = planFor(tree({16, 4}), 43, 16);
  Pool one(1);
  Work alone(one);
  NetworkRun whole(plan, kBothStarts);
  std::vector<uint8_t> checkpoint;
  const auto save = [&] {
    if (whole.chains()[0].done() != 2) return;
    Archive bytes;
    bytes(whole);
    checkpoint = std::move(bytes).bytes();
  };
  whole.run(alone, save).take();

  Pool three(3);
  Work together(three);
  NetworkRun resumed(plan, kBothStarts);
  Archive{checkpoint}(resumed);
  resumed.run(together, [] {}).take();
  for (size_t c = 0; c < 2; ++c) {
    EXPECT_EQ(resumed.chains()[c].network().images, 43);
    EXPECT_EQ(resumed.chains()[c].network().layers[1].down,
              whole.chains()[c].network().layers[1].down);
  }
}

double pixelOf(double z) {
  return std::clamp((std::tanh(z / 2) / 0.8 + 1) / 2, 0.0, 1.0);
}

TEST(Completion, GivesThePosteriorMeanEitherWay) {
  // One cause of two pixels, so that the answer is a double integral.
  Network network = tree({2, 1});
  network.layers[0].precision = {2, 2};
  network.layers[0].bias = {-1, 0.3F};
  const auto exact = [](double shown) {
    double sum = 0;
    double total = 0;
    for (int i = -200; i < 200; ++i) {
      const double z = 0.05 * i;
      const double mean = 1.5 * std::tanh(z / 2);
      const double miss = 2 * std::atanh(0.8 * (2 * shown - 1)) - (mean - 1);
      const double fit = shown == 0 ? std::erfc(-miss) : std::exp(-miss * miss);
      for (int j = -40; j < 40; ++j) {
        const double noise = 0.1 * j;
        const double weight = fit * std::exp(-z * z / 8 - noise * noise);
        sum += weight * pixelOf(mean + 0.3 + noise);
        total += weight;
      }
    }
    return sum / total;
  };
  const std::vector<Network> networks(64, network);
  const std::vector<float> images{0, 1, 0.3F, 1, 0.6F, 0};
  const std::vector<uint8_t> hidden{0, 1};
  Pool pool(2);
  Work work(pool);
  for (const auto way : {completeBySampling, completeByFantasies}) {
    const std::vector<float> out = way({networks, images, hidden, true, 1}, work).take();
    for (size_t at = 0; at < out.size(); at += 2) {
      EXPECT_EQ(out[at], images[at]);
      EXPECT_NEAR(out[at + 1], exact(images[at]), 0.02);
    }
  }
}

TEST(TurnUnit, ChangesOnlyThePixelsBelowTheUnit) {
  const std::vector<float> images = turnUnit(tree({8, 4, 2}), {2, 1, {-1, 1}, 1});
  ASSERT_EQ(images.size(), 32);
  for (size_t at = 0; at < 16; ++at) {
    if (at % 2 == 1) {
      EXPECT_GT(images[16 + at], images[at] + 0.2);
    } else {
      EXPECT_EQ(images[16 + at], images[at]);
    }
  }
}

}  // namespace
}  // namespace espalier::cibp
