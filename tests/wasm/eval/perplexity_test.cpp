#include "eval/perplexity.hpp"

#include <gtest/gtest.h>

#include "eval/coherence.hpp"
#include "support/models.hpp"

namespace espalier::testing {
namespace {

Evaluation score(const Model& model, const Counts& counts, EvaluateOptions options) {
  Pool pool(2);
  Work work(pool);
  return evaluate(Kernel(model, pool), logUnigram(counts.wordTotals()), counts, options, work)
      .take();
}

TEST(Perplexity, EnumerationMatchesBruteForce) {
  const Counts counts = randomDocuments(10, {1, 6, 6, 50, 400}, 1);
  for (const size_t units : {1, 2, 3, 12}) {
    const Model model = randomModel(10, units, units);
    const Evaluation result = score(model, counts, {});
    EXPECT_EQ(result.estimator, Estimator::kExact);
    EXPECT_NEAR(result.perplexity / exactPerplexity(model, counts), 1, 1e-5);
  }
}

TEST(Perplexity, OneTokenDocumentsHaveProbabilitiesThatSumToOne) {
  const Model model = randomModel(4, 6, 2);
  double total = 0;
  for (uint32_t word = 0; word < 4; ++word) {
    Counts counts(4);
    std::vector<uint32_t> row(4, 0);
    row[word] = 1;
    addDense(counts, row);
    total += 1 / score(model, counts, {}).perplexity;
  }
  EXPECT_NEAR(total, 1, 1e-5);
}

TEST(Perplexity, BothAnnealersAgreeWithEnumeration) {
  const Model model = randomModel(15, 10, 3, 0.7);
  const Counts counts = randomDocuments(15, {5, 20, 20, 60}, 4);
  const double exact = exactPerplexity(model, counts);
  for (const EvaluateOptions options :
       {EvaluateOptions{.estimator = Estimator::kLength},
        EvaluateOptions{.estimator = Estimator::kPaper, .runs = 24, .steps = 1500}}) {
    const Evaluation result = score(model, counts, options);
    EXPECT_NEAR(result.annealed / exact, 1, 0.004);
    EXPECT_LE(result.low, exact);
    EXPECT_GE(result.high, exact);
    EXPECT_LE(result.floor, exact * (1 + 1e-6));
    EXPECT_EQ(result.doubt, Doubt::kNone);
  }
}

TEST(Perplexity, FindsAPlantedNarrowModeAndDoesNotTrustTheAnnealing) {
  // Each unit costs 0.1 and raises word 0 by 9, so only the state with all 40 on gains anything.
  constexpr uint32_t kUnits = 40;
  Model model;
  model.wordBias = {-354, 0, 0, 0};
  for (uint32_t j = 0; j < kUnits; ++j) {
    model.unitBias.push_back(-0.1F);
    model.word.push_back(0);
    model.weight.push_back(9);
    model.offsets.push_back(j + 1);
  }
  model.parent.assign(kUnits, -1);
  model.link.assign(kUnits, 0);
  Counts counts(4);
  addDense(counts, {0, 100, 100, 100});
  // That state takes all of Z, and the document's own score is 0.
  const double exact = std::exp(-4) * (std::exp(6) + 3);
  for (const Estimator estimator : {Estimator::kLength, Estimator::kPaper}) {
    const Evaluation result =
        score(model, counts, {.estimator = estimator, .runs = 8, .steps = 100});
    EXPECT_LT(result.annealed, 0.6 * exact);
    EXPECT_NEAR(result.perplexity / exact, 1, 1e-3);
    EXPECT_GE(result.low, result.floor);
    EXPECT_EQ(result.doubt, Doubt::kMissedMode);
  }
}

TEST(Perplexity, SkipsEmptyDocumentsAndDistrustsOneRun) {
  const Model model = randomModel(6, 5, 5);
  const Evaluation result =
      score(model, randomDocuments(6, {0, 90, 0}, 6), {.estimator = Estimator::kLength, .runs = 1});
  EXPECT_EQ(result.documents, 1U);
  EXPECT_NE(result.doubt, Doubt::kNone);
  EXPECT_THROW(score(model, randomDocuments(6, {0}, 6), {}), std::invalid_argument);
}

TEST(Coherence, IsNpmiByPresence) {
  Counts counts(3);
  for (const std::vector<uint32_t>& row :
       {std::vector{2U, 1U, 0U}, {1, 5, 0}, {1, 0, 0}, {0, 0, 1}})
    addDense(counts, row);
  Model model{{0, 0, 0}, {0, 0}, {-1, -1}, {0, 0}, {0, 2, 4}, {0, 1, 1, 2}, {1, -1, 1, 1}};
  Pool pool(1);
  const Coherence result = measureCoherence(model, counts, pool);
  EXPECT_NEAR(result.npmi[0], std::log(0.5 / (0.75 * 0.5)) / -std::log(0.5), 1e-6);
  EXPECT_EQ(result.npmi[1], -1);
  EXPECT_EQ(result.diversity, 0.75);
}

}  // namespace
}  // namespace espalier::testing
