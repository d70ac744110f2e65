#pragma once

#include <functional>

#include "eval/states.hpp"
#include "runs/recipe.hpp"

namespace espalier {

struct CurvePoint {
  double epoch;
  double perplexity;
};

/// Trains one model by a recipe. It scores the model on validation documents as it goes, keeps the
/// best, and when the model diverges goes back to the last sound one with smaller steps.
class Training {
 public:
  Training(const Counts& documents, const Counts& validation, Trainer::Memory start, Recipe recipe,
           Pool& pool);

  /// `between` is called before each step, when `archive` may be.
  Task<> run(Work& work, std::function<void()> between);

  [[nodiscard]] const Model& current() const { return trainer_.memory().model; }
  /// The best model so far.
  [[nodiscard]] const Model& best() const {
    return state_.best.units() > 0 ? state_.best : current();
  }
  [[nodiscard]] const std::vector<float>& prevalence() const {
    return trainer_.memory().optimizer.centre();
  }
  [[nodiscard]] const std::vector<CurvePoint>& curve() const { return state_.curve; }
  [[nodiscard]] double progress() const {
    return total() == 0
               ? 1
               : static_cast<double>(trainer_.memory().steps) / static_cast<double>(total());
  }
  [[nodiscard]] int recoveries() const { return state_.recoveries; }

  void archive(Archive& bytes);

 private:
  struct Progress {
    Trainer::Memory sound;
    double soundPerplexity = std::numeric_limits<double>::infinity();
    Model best;
    double bestPerplexity = std::numeric_limits<double>::infinity();
    std::vector<CurvePoint> curve;
    std::vector<State> modes;
    int recoveries = 0;
    bool warned = false;
  };

  [[nodiscard]] uint64_t total() const {
    return recipe_.steps + recipe_.rounds * recipe_.roundSteps;
  }
  [[nodiscard]] StepSizes sizesAt(uint64_t step) const;
  void pruneIfDue(uint64_t step);
  Task<> check(Work& work);

  const Counts& documents_;
  Counts validation_;
  std::vector<float> unigram_;
  Recipe recipe_;
  Trainer trainer_;
  Progress state_;
};

}  // namespace espalier
