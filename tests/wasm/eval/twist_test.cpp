#include <gtest/gtest.h>

#include "eval/twist.hpp"
#include "support/models.hpp"

namespace espalier::testing {
namespace {

/// The mean and variance of the runs' weights over Z, along a short ladder.
struct Spread {
  double mean = 0;
  double square = 0;

  [[nodiscard]] double variance() const { return square - mean * mean; }
};

/// Of the same runs: the plain weights, and the twisted ones.
std::array<Spread, 2> anneal(const Model& model, const std::vector<double>& rungs, size_t blocks) {
  Pool pool(1);
  const Kernel kernel(model, pool);
  const double logZ = logTotal(priorLogs(model, rungs.back()));
  std::array<Spread, 2> spreads;
  for (size_t block = 0; block < blocks; ++block) {
    LaneRandom random{Random(block)};
    Chains chains(kernel);
    chains.randomize(random);
    Twist twist(model.units());
    Lanes plain = splat(static_cast<float>(logTotal(priorLogs(model, 0)) - logZ));
    Lanes correction{};
    for (size_t step = 1; step < rungs.size(); ++step) {
      plain += static_cast<float>(rungs[step] - rungs[step - 1]) * chains.f();
      correction += twist.sweep(chains, rungs[step - 1], rungs[step], random);
    }
    for (const int twisted : {0, 1}) {
      const Lanes weights = simd::exp(twisted == 1 ? plain + correction : plain);
      spreads[twisted].mean += simd::sum(weights) / static_cast<double>(blocks * kLanes);
      spreads[twisted].square +=
          simd::sum(weights * weights) / static_cast<double>(blocks * kLanes);
    }
  }
  return spreads;
}

TEST(Twist, KeepsTheMeanWeightAtZWithLessNoise) {
  constexpr size_t kBlocks = 1500;
  const auto [plain, twisted] = anneal(randomModel(15, 6, 3), {0, 0.3, 2, 4, 7, 11, 16}, kBlocks);
  EXPECT_NEAR(twisted.mean, 1, 4 * std::sqrt(twisted.variance() / (kBlocks * kLanes)));
  EXPECT_LT(twisted.variance(), plain.variance() / 2);
}

}  // namespace
}  // namespace espalier::testing
