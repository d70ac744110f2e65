#include <gtest/gtest.h>

#include "sbm/token_chains.hpp"
#include "support/models.hpp"

namespace espalier::testing {
namespace {

TEST(Tokens, AreDrawnInProportionAndToTheLength) {
  // Among the 150 words are one that takes half, and a long run that share almost nothing.
  for (const size_t words : {1, 7, 16, 150}) {
    Random source(words);
    std::vector<float> logits;
    logits.reserve(words);
    for (size_t k = 0; k < words; ++k) {
      logits.push_back(static_cast<float>(300 + source.normal() + (k == 20 ? 5 : 0) -
                                          (k > 60 && k < 120 ? 25 : 0)));
    }
    const double total = logTotal({logits.begin(), logits.end()});
    TokenSampler sampler(words);
    std::vector<float> padded;
    sampler.pad(logits, padded);
    LaneRandom random;
    std::vector<Token> tokens;
    for (const uint32_t length : {0, 1, 9, 65, 200'000}) {
      sampler.draw(padded, length, random, tokens);
      std::vector<double> counts(words, 0);
      for (const auto [word, count] : tokens) counts.at(word) = count;
      EXPECT_EQ(std::accumulate(counts.begin(), counts.end(), 0.0), length);
      for (size_t k = 0; k < words && length > 100; ++k) {
        const double expected = length * std::exp(logits[k] - total);
        EXPECT_NEAR(counts[k], expected, 4.5 * std::sqrt(expected)) << k << " of " << words;
      }
    }
  }
}

TEST(Tokens, StayWithinTheVocabularyWhenLogitsOverflow) {
  TokenSampler sampler(3);
  std::vector<float> padded;
  sampler.pad(std::vector<float>{INFINITY, NAN, 0}, padded);
  LaneRandom random;
  std::vector<Token> tokens;
  sampler.draw(padded, 100, random, tokens);
  ASSERT_FALSE(tokens.empty());
  for (const Token token : tokens) EXPECT_LT(token.word, 3U);
}

TEST(WordRows, GiveTheFieldsOfEveryUnit) {
  Pool pool(2);
  const Model model = randomModel(9, 37, 1);
  const Kernel kernel(model, pool);
  WordRows rows(kernel);
  rows.refresh(pool);
  LaneArray fields(model.units());
  rows.fields(std::vector<Token>{{7, 2}, {1, 3}}, 5, fields, 6);
  for (size_t j = 0; j < model.units(); ++j) {
    double expected = 5.0 * model.unitBias[j];
    for (uint32_t at = model.offsets[j]; at < model.offsets[j + 1]; ++at) {
      if (model.word[at] == 7) expected += 2.0 * model.weight[at];
      if (model.word[at] == 1) expected += 3.0 * model.weight[at];
    }
    EXPECT_NEAR(fields[j][6], expected, 1e-5);
  }
}

TEST(TokenChains, StartAtThePosteriorAndEndAtThePrior) {
  Pool pool(1);
  const Model model = randomModel(8, 4, 5);
  const Kernel kernel(model, pool);
  WordRows rows(kernel);
  rows.refresh(pool);
  Counts counts(8);
  addDense(counts, {0, 0, 4, 0, 0, 0, 0, 0});
  TokenChains runner(model);
  std::vector<TokenChain> chains(3000);
  for (size_t i = 0; i < chains.size(); i += 3) {
    for (size_t c = i; c < i + 3; ++c) chains[c].random = LaneRandom(Random(c));
    runner.run(rows, counts, std::vector{&chains[i], &chains[i + 1], &chains[i + 2]}, 10);
  }
  const std::vector<double> posterior = jointLogs(model, counts, 0);
  const std::vector<double> prior = priorLogs(model, 4);
  for (size_t j = 0; j < model.units(); ++j) {
    const auto on = [&](size_t s) { return isOn(s, j); };
    const auto both = [&](size_t s) { return j > 0 && isOn(s, j) && isOn(s, model.parent[j]); };
    EXPECT_NEAR(chains[1].start.on[j], chanceOf(posterior, on), 1e-5);
    EXPECT_NEAR(chains[1].start.pair[j], chanceOf(posterior, both), 1e-5);
    double ends = 0;
    double pairs = 0;
    for (const TokenChain& chain : chains) {
      ends += chain.end.on[j] / 3000;
      pairs += chain.end.pair[j] / 3000;
    }
    EXPECT_NEAR(ends, chanceOf(prior, on), 0.015);
    EXPECT_NEAR(pairs, chanceOf(prior, both), 0.015);
  }
}

}  // namespace
}  // namespace espalier::testing
