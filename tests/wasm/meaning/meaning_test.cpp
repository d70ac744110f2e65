#include <gtest/gtest.h>

#include <numeric>

#include "support/subjects.hpp"

namespace espalier::testing {
namespace {

TEST(Shares, GiveTheSizesOfSubjectsWhoseTextsDifferEightfoldInLength) {
  Subjects planted(4);
  planted.add(160, {0}, 10).add(120, {1}, 20).add(80, {2}, 40).add(40, {3}, 80);
  const Learned learned(planted.documents);
  const size_t starts[] = {0, 160, 280, 360, 400};
  for (uint32_t subject = 0; subject < 4; ++subject) {
    const uint32_t unit = learned.unitOf(subject);
    EXPECT_NEAR(partOf(learned.shares, unit, 0, 400), 0.4 - 0.1 * subject, 0.02);
    EXPECT_GT(partOf(learned.shares, unit, starts[subject], starts[subject + 1]), 0.95);
  }
  for (const uint32_t length : {10, 400}) {
    const Sparse mixed = learned.sharesOf(Subjects(4, 2).add(30, {0, 3}, length).documents);
    EXPECT_NEAR(partOf(mixed, learned.unitOf(0), 0, 30), 0.5, 0.1);
    EXPECT_NEAR(partOf(mixed, learned.unitOf(3), 0, 30), 0.5, 0.1);
  }
}

TEST(Shares, FollowTheirDefinitionWithTheEnumeratedPosterior) {
  const Model model = randomModel(9, 5, 3, 2);
  const Counts counts = randomDocuments(9, {0, 3, 7, 20, 2, 5, 9, 4, 12, 6}, 2);
  std::vector<std::vector<double>> raise(9, std::vector<double>(5, 0));
  for (size_t j = 0; j < 5; ++j) {
    for (uint32_t at = model.offsets[j]; at < model.offsets[j + 1]; ++at)
      raise[model.word[at]][j] = std::max(0.F, model.weight[at]);
  }
  Pool pool(2);
  Work work(pool);
  const Kernel kernel(model, pool);
  const Sparse found = divide(kernel, counts, work).take().shares;
  EXPECT_TRUE(found[0].empty());
  for (uint32_t d = 1; d < counts.documents(); ++d) {
    std::vector<double> claim(5, 0);
    for (size_t j = 0; j < 5; ++j) {
      for (const Entry entry : counts[d]) claim[j] += entry.count * raise[entry.word][j];
      claim[j] = std::pow(claim[j], 3) * (0.2 + chanceOf(jointLogs(model, counts, d),
                                                         [&](size_t s) { return isOn(s, j); }));
    }
    std::vector<double> expected(5, 0);
    for (const auto [word, count] : counts[d]) {
      if (std::ranges::max(raise[word]) == 0) continue;
      double total = 0;
      for (size_t j = 0; j < 5; ++j) total += claim[j] * (raise[word][j] + 0.005);
      const double degree = std::min(1.0, std::ranges::max(raise[word]) / std::log(2));
      for (size_t j = 0; j < 5; ++j)
        expected[j] +=
            count * degree * claim[j] * (raise[word][j] + 0.005) / total / counts.length(d);
    }
    std::vector<double> shares(5, 0);
    for (const Cell cell : found[d]) shares[cell.column] = cell.value;
    std::vector<double> attributed(5, 0);
    for (const Part part : attribute(kernel, counts, d)) {
      const Entry entry = *std::ranges::find(counts[d], part.word, &Entry::word);
      attributed[part.unit] += static_cast<double>(part.part) * entry.count / counts.length(d);
    }
    for (size_t j = 0; j < 5; ++j) {
      EXPECT_NEAR(shares[j], expected[j] < 0.005 ? 0 : expected[j], 1e-3) << d;
      EXPECT_NEAR(attributed[j], expected[j], 0.05) << d;
    }
    EXPECT_LE(std::accumulate(shares.begin(), shares.end(), 0.0), 1);
  }
}

TEST(Shares, AWordThatNoUnitRaisesIsUnexplainedAndAloneIsTooLittle) {
  const Model model{{0, 0}, {0}, {-1}, {0}, {0, 1}, {0}, {2}};
  Counts counts(2);
  addDense(counts, {1, 3});
  addDense(counts, {0, 9});
  Pool pool(1);
  Work work(pool);
  const Sparse found = divide(Kernel(model, pool), counts, work).take().shares;
  EXPECT_NEAR(found[0][0].value, 0.25, 1e-3);
  EXPECT_TRUE(found[1].empty());
}

}  // namespace
}  // namespace espalier::testing
