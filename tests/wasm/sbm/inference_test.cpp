#include <gtest/gtest.h>

#include "sbm/gradient.hpp"
#include "support/models.hpp"

namespace espalier::testing {
namespace {

size_t stateOf(const LaneArray& hidden, int lane) {
  size_t state = 0;
  for (size_t j = 0; j < hidden.size(); ++j) state |= static_cast<size_t>(hidden[j][lane]) << j;
  return state;
}

/// Half the sum of the differences between a tally of states and their exact probabilities.
double variation(const std::vector<double>& tally, const std::vector<double>& logs) {
  const double total = logTotal(logs);
  double sum = 0;
  for (size_t state = 0; state < logs.size(); ++state)
    sum += std::abs(tally[state] - std::exp(logs[state] - total));
  return sum / 2;
}

TEST(Posterior, MatchesEnumerationEvenWhereFieldsReachTheHundreds) {
  Pool pool(1);
  const Model model = randomModel(9, 7, 1);
  const Kernel kernel(model, pool);
  const Counts counts = randomDocuments(9, {1, 3, 10, 40, 200, 3000}, 2);
  Block block(model);
  block.load(counts, firstNumbers(counts.documents()));
  block.infer(kernel);
  const Lanes logZ = block.posterior.logTotal();
  Phases phases;
  phases.takeData(block, splat(1));
  LaneArray odds(model.units());
  block.posterior.logOdds(model.link, block.length, odds);

  for (size_t d = 0; d < counts.documents(); ++d) {
    const std::vector<double> logs = jointLogs(model, counts, d);
    double biases = 0;
    for (const Entry entry : counts[d])
      biases += static_cast<double>(model.wordBias[entry.word]) * entry.count;
    EXPECT_NEAR(logZ[d] + biases, logTotal(logs), 1e-5 * (counts.length(d) + 1));
    for (size_t j = 0; j < model.units(); ++j) {
      EXPECT_NEAR(phases.data.on[j][d], chanceOf(logs, [&](size_t s) { return isOn(s, j); }), 1e-4);
      const auto both = [&](size_t s) { return j > 0 && isOn(s, j) && isOn(s, model.parent[j]); };
      EXPECT_NEAR(phases.data.pair[j][d], chanceOf(logs, both), 1e-4);
      std::vector<double> sides[2];
      for (size_t s = 0; s < logs.size(); ++s) sides[isOn(s, j) ? 1 : 0].push_back(logs[s]);
      EXPECT_NEAR(odds[j][d], logTotal(sides[1]) - logTotal(sides[0]),
                  1e-5 * (counts.length(d) + 10));
    }
  }
}

TEST(Posterior, SamplesFollowIt) {
  Pool pool(1);
  const Model model = randomModel(6, 4, 3, 1.5);
  const Kernel kernel(model, pool);
  const Counts counts = randomDocuments(6, {5}, 4);
  Block block(model);
  block.load(counts, std::vector<uint32_t>(kLanes, 0));
  block.infer(kernel);
  LaneRandom random;
  LaneArray hidden(model.units());
  std::vector<double> tally(16, 0);
  for (int i = 0; i < 5000; ++i) {
    block.posterior.sample(random, hidden);
    for (int lane = 0; lane < kLanes; ++lane) tally[stateOf(hidden, lane)] += 1.0 / 5000 / kLanes;
  }
  EXPECT_LT(variation(tally, jointLogs(model, counts, 0)), 0.012);
}

TEST(Chains, SweepsFollowThePriorAtTheirLength) {
  Pool pool(1);
  const Model model = randomModel(8, 5, 5, 1.5);
  const Kernel kernel(model, pool);
  const std::vector<double> f = priorLogs(model, 1);
  Chains chains(kernel);
  LaneRandom random;
  chains.randomize(random);
  std::vector<double> tally(32, 0);
  for (int i = 0; i < 5000; ++i) {
    chains.sweep(splat(4), random);
    for (int lane = 0; lane < kLanes; ++lane)
      tally[stateOf(chains.hidden, lane)] += 1.0 / 5000 / kLanes;
    ASSERT_NEAR(chains.f()[0], f[stateOf(chains.hidden, 0)], 1e-4);
  }
  EXPECT_LT(variation(tally, priorLogs(model, 4)), 0.02);
}

TEST(Chains, KeepTheirDigitsUnderHugeWeights) {
  Pool pool(1);
  const Model model = randomModel(12, 10, 6, 6);
  const Kernel kernel(model, pool);
  const std::vector<double> f = priorLogs(model, 1);
  Chains chains(kernel);
  LaneRandom random;
  chains.randomize(random);
  for (int i = 0; i < 300; ++i) {
    chains.sweep(splat(0.1F), random);
    for (int lane = 0; lane < kLanes; ++lane)
      ASSERT_NEAR(chains.f()[lane], f[stateOf(chains.hidden, lane)], 5e-3);
  }
}

TEST(Gradient, MatchesFiniteDifferences) {
  Pool pool(2);
  Model model = randomModel(7, 3, 7);
  const Kernel kernel(model, pool);
  const Counts counts = randomDocuments(7, {4, 11}, 8);
  // With three units the lanes hold all eight states, each weighted by its exact probability.
  std::vector<Phases> batch(counts.documents());
  for (uint32_t d = 0; d < counts.documents(); ++d) {
    const std::vector<double> logs = priorLogs(model, counts.length(d));
    Chains chains(kernel);
    Lanes share{};
    for (size_t state = 0; state < kLanes; ++state) {
      share[state] = static_cast<float>(std::exp(logs[state] - logTotal(logs)));
      for (size_t j = 0; j < 3; ++j) chains.hidden[j][state] = isOn(state, j) ? 1 : 0;
    }
    chains.refresh();
    Block block(model);
    block.load(counts, std::vector<uint32_t>(kLanes, d));
    block.infer(kernel);
    batch[d].takeData(block, share);
    batch[d].takeChains(chains, model.parent);
  }
  Gradient gradient(model);
  gradient.compute(kernel, batch, pool);

  const auto slope = [&](float& parameter) {
    const float before = parameter;
    const auto at = [&](float value) {
      parameter = value;
      return logProbability(model, counts, 0) + logProbability(model, counts, 1);
    };
    const double difference = at(before + 0x1p-10F) - at(before - 0x1p-10F);
    parameter = before;
    return difference / 0x1p-9;
  };
  for (size_t k = 0; k < model.words(); ++k)
    EXPECT_NEAR(gradient.wordBias[k], slope(model.wordBias[k]), 1e-3);
  for (size_t j = 0; j < model.units(); ++j) {
    EXPECT_NEAR(gradient.unitBias[j], slope(model.unitBias[j]), 1e-3);
    EXPECT_NEAR(gradient.link[j], slope(model.link[j]), 1e-3);
  }
  for (size_t slot = 0; slot < model.connections(); ++slot) {
    EXPECT_NEAR(gradient.taps[slot], slope(model.weight[kernel.positions[slot]]), 1e-3);
  }
}

TEST(Gradient, OfWeightsIsThePlainSumWhereverWordsAreAbsent) {
  Pool pool(2);
  const Model model = randomModel(70, 6, 7);
  const Kernel kernel(model, pool);
  // Five blocks, in which some words are always present, some mostly, and some seldom or never.
  const Counts counts = randomDocuments(70, std::vector<uint32_t>(40, 7), 8);
  const std::vector<uint32_t> all = firstNumbers(40);
  std::vector<Phases> batch(5);
  Block block(model);
  Chains chains(kernel);
  LaneRandom random;
  // Twice over, so that each block must forget another's words.
  for (size_t turn = 0; turn < 2 * batch.size(); ++turn) {
    block.load(counts, blockOf(all, turn < batch.size() ? 0 : turn % batch.size()));
    block.infer(kernel);
    chains.randomize(random);
    batch[turn % batch.size()].takeData(block, splat(1));
    batch[turn % batch.size()].takeChains(chains, model.parent);
  }
  Gradient gradient(model);
  gradient.compute(kernel, batch, pool);
  for (size_t k = 0; k < model.words(); ++k) {
    for (size_t slot = kernel.wordOffsets[k]; slot < kernel.wordOffsets[k + 1]; ++slot) {
      const uint32_t j = kernel.taps[slot].unit;
      double expected = 0;
      for (size_t d = 0; d < counts.documents(); ++d) {
        const Phases& phases = batch[d / kLanes];
        for (const Entry entry : counts[d]) {
          if (entry.word == k) expected += entry.count * double{phases.data.on[j][d % kLanes]};
        }
        expected -= phases.model.counts[k][d % kLanes] * phases.model.on[j][d % kLanes];
      }
      EXPECT_NEAR(gradient.taps[slot], expected, 0.01) << k;
    }
  }
}

TEST(Model, RefusesIndicesAndNumbersThatAreOutOfRange) {
  const Model good = randomModel(5, 3, 9);
  EXPECT_NO_THROW(good.check());
  std::vector<Model> bad(4, good);
  bad[0].word.back() = 5;
  bad[1].parent[1] = 1;
  bad[2].weight[0] = NAN;
  bad[3].offsets[1] = 1000;
  for (const Model& model : bad) EXPECT_THROW(model.check(), std::invalid_argument);
}

}  // namespace
}  // namespace espalier::testing
