#include "runs/fit.hpp"

#include <gtest/gtest.h>

#include "eval/perplexity.hpp"
#include "support/models.hpp"

namespace espalier::testing {
namespace {

class Fitting : public ::testing::Test {
 protected:
  Model fit(FitOptions options, int threads = 2, std::vector<uint8_t> checkpoint = {}) {
    Pool pool(threads);
    Work work(pool);
    Fit run(documents, validation, options, std::move(checkpoint));
    run.run(work).take();
    return run.current()->best();
  }

  /// The model's perplexity as a share of the unigram's.
  double ratio(const Model& model) {
    Pool pool(1);
    Work work(pool);
    const Evaluation score =
        evaluate(Kernel(model, pool), logUnigram(documents.wordTotals()), validation, {}, work)
            .take();
    return score.perplexity / score.unigram;
  }

  Counts documents = plantedDocuments(4, 600, 1);
  Counts validation = plantedDocuments(4, 100, 2);
};

TEST_F(Fitting, EveryModelAndBothTrainersBeatTheUnigram) {
  for (const Kind kind : {Kind::kSbm, Kind::kDenseRs, Kind::kMaskedRs, Kind::kPrunedRs}) {
    const Model model =
        fit({.kind = kind, .share = 0.4, .epochs = 20, .learner = Learner::kLatentTree});
    EXPECT_LT(ratio(model), 0.93);
    EXPECT_EQ(model.connections(), model.units() * (kind == Kind::kDenseRs ? 48 : 19));
    EXPECT_EQ(model.parent.back() >= 0, kind == Kind::kSbm);
  }
  EXPECT_LT(ratio(fit({.preset = Preset::kPaper, .epochs = 2})), 0.93);
}

TEST_F(Fitting, TheSeedAloneDecidesTheModel) {
  for (const Preset preset : {Preset::kFast, Preset::kPaper}) {
    const Model one = fit({.preset = preset, .epochs = 1}, 1);
    EXPECT_EQ(one.weight, fit({.preset = preset, .epochs = 1}, 3).weight);
    EXPECT_NE(one.weight, fit({.preset = preset, .epochs = 1, .seed = 2}).weight);
  }
}

TEST_F(Fitting, AResumedRunReachesTheSameModel) {
  for (const Kind kind : {Kind::kSbm, Kind::kPrunedRs}) {
    const FitOptions options{.kind = kind, .epochs = 4};
    Pool pool(2);
    Work work(pool);
    work.hold();
    Fit run(documents, validation, options);
    Task<> task = run.run(work);
    while (run.progress() < 0.6) work.step(-1);
    run.requestCheckpoint();
    while (!task.done()) work.step(1);
    const std::vector<uint8_t> checkpoint = run.takeCheckpoint();
    ASSERT_FALSE(checkpoint.empty());
    const Model resumed = fit(options, 1, checkpoint);
    EXPECT_EQ(resumed.weight, run.current()->best().weight);
    EXPECT_EQ(resumed.unitBias, run.current()->best().unitBias);
  }
}

TEST_F(Fitting, BestWritesCheckpointsDuringItsTrials) {
  const FitOptions options{.preset = Preset::kBest, .epochs = 1};
  documents = plantedDocuments(2, 40, 1);
  validation = plantedDocuments(2, 10, 2);
  Pool pool(2);
  Work work(pool);
  work.hold();
  Fit run(documents, validation, options);
  Task<> task = run.run(work);
  while (run.progress() < 0.3) work.step(-1);
  run.requestCheckpoint();
  while (run.progress() < 0.33) work.step(-1);
  const std::vector<uint8_t> checkpoint = run.takeCheckpoint();
  ASSERT_FALSE(checkpoint.empty());
  while (!task.done()) work.step(1);
  EXPECT_EQ(fit(options, 1, checkpoint).weight, run.current()->best().weight);
}

TEST_F(Fitting, RecoversFromStepsThatAreFarTooLarge) {
  Pool pool(2);
  Work work(pool);
  Trainer::Memory start = startDense(8, documents, 1);
  Recipe recipe = recipeFor({.kind = Kind::kDenseRs, .epochs = 30}, documents, start.model, false);
  recipe.sizes.weight *= 60;
  recipe.sizes.wordBias *= 60;
  recipe.checks = 30;
  Training training(documents, validation, std::move(start), recipe, pool);
  training.run(work, [] {}).take();
  EXPECT_GT(training.recoveries(), 0);
  EXPECT_LT(ratio(training.best()), 1);
}

}  // namespace
}  // namespace espalier::testing
