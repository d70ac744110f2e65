#include <gtest/gtest.h>

#include "core/archive.hpp"
#include "core/lanes.hpp"
#include "corpus/counts.hpp"

namespace espalier {
namespace {

TEST(Simd, MatchesTheStandardLibrary) {
  for (int i = -800; i <= 800; i += 7) {
    const float x = static_cast<float>(i) / 10;
    EXPECT_NEAR(simd::exp(splat(x))[0] / std::exp(double{x}), 1, 5e-7);
    EXPECT_NEAR(simd::log(splat(std::exp(x)))[0], x, 5e-7 * (1 + std::abs(x)));
    EXPECT_NEAR(simd::softplus(splat(x))[0], std::log1p(std::exp(double{x})), 1e-5);
  }
}

TEST(Random, DrawsHaveTheirDistributionsMoments) {
  Random random(1);
  LaneRandom lanes(Random(2));
  constexpr int kDraws = 20'000;
  double gamma = 0;
  double small = 0;
  double poisson = 0;
  double square = 0;
  double fourth = 0;
  for (int i = 0; i < kDraws; ++i) {
    gamma += random.gamma(3.5) / kDraws;
    small += random.gamma(0.3) / kDraws;
    poisson += random.poisson(1.7) / double{kDraws};
    const Lanes x = lanes.normal();
    square += simd::sum(x * x) / kLanes / kDraws;
    fourth += simd::sum(x * x * x * x) / kLanes / kDraws;
  }
  EXPECT_NEAR(gamma, 3.5, 0.05);
  EXPECT_NEAR(small, 0.3, 0.015);
  EXPECT_NEAR(poisson, 1.7, 0.035);
  EXPECT_NEAR(square, 1, 0.015);
  EXPECT_NEAR(fourth, 3, 0.1);
}

TEST(Archive, RefusesACheckpointThatIsCutShort) {
  std::vector<std::vector<float>> values = {{1, 2}, {3}};
  Archive out;
  out(values);
  std::vector<uint8_t> bytes = std::move(out).bytes();
  std::vector<std::vector<float>> back;
  Archive{bytes}(back);
  EXPECT_EQ(back, values);
  bytes.pop_back();
  EXPECT_THROW(Archive{bytes}(back), std::invalid_argument);
}

TEST(Counts, TakesRowsInTheModelsWordsAndKeepsACountAboveSixteenBits) {
  Pool pool(2);
  Counts counts(3);
  const std::vector<uint32_t> offsets = {10, 13, 14, 15};
  const std::vector<uint32_t> ids = {0, 1, 3, 1, 3};
  const std::vector<uint32_t> values = {200'000, 5, 1, 7, 2};
  counts.append({offsets, ids, values}, std::vector{2, -1, 1, 0}, pool);
  EXPECT_EQ(counts.lengths(), (std::vector<uint32_t>{200'001, 0, 2}));
  EXPECT_EQ(counts[0].front().word, 0);
  EXPECT_EQ(counts.wordTotals(), (std::vector<double>{3, 0, 200'000}));

  const Counts last = std::exchange(counts, Counts(3)).select(std::vector{2U, 2U});
  EXPECT_EQ(last.wordTotals(), (std::vector<double>{4, 0, 0}));
  EXPECT_THROW(counts.append({offsets, ids, values}, std::vector{0, 1, 2}, pool),
               std::invalid_argument);
  EXPECT_THROW(counts.append({offsets, ids, values}, std::vector{0, 1, 2, 3}, pool),
               std::invalid_argument);
  EXPECT_THROW(counts.append({offsets, ids, {}}, std::vector{0, 1, 2, -1}, pool),
               std::invalid_argument);
}

}  // namespace
}  // namespace espalier
