#pragma once

#include <memory>

#include "runs/start.hpp"
#include "runs/training.hpp"

namespace espalier {

/// What the user asks of a fit beyond its options.
struct Guide {
  /// Learn on from this, in place of finding a structure.
  std::optional<Start> start;
  Seeds seeds;
  Vectors vectors;
  /// Vectors shaped the `start`.
  bool informed = false;
};

/// From counts to a trained model: structure, the choice among candidates, and training.
class Fit {
 public:
  /// No training document may be empty. A `checkpoint` must come from the same arguments.
  Fit(const Counts& documents, const Counts& validation, FitOptions options,
      std::vector<uint8_t> checkpoint = {}, Guide guide = {});

  Task<> run(Work& work);

  /// Null until the first structure is known.
  [[nodiscard]] const Training* current() const { return current_.training.get(); }
  [[nodiscard]] const Structure* currentStructure() const { return current_.structure.get(); }

  /// For each unit, where it came from; empty unless a guide shaped the model.
  [[nodiscard]] const std::vector<steer::PlannedUnit>& planned() const { return planned_; }
  [[nodiscard]] const std::vector<Removed>& removed() const { return removed_; }

  /// Falls back on the best trial, if the training under way has not been shown to beat it.
  void settle();

  /// The share of all training that is done.
  [[nodiscard]] double progress() const;
  [[nodiscard]] double structureSeconds() const { return structureSeconds_; }

  /// Asks for a checkpoint before the next step of training.
  void requestCheckpoint() { wanted_ = true; }
  /// Empty unless one was made since the last call.
  std::vector<uint8_t> takeCheckpoint() { return std::exchange(checkpoint_, {}); }

 private:
  struct Attempt {
    std::shared_ptr<const Structure> structure;
    std::unique_ptr<Training> training;
    /// Set by `judge`; lower is better.
    double verdict = std::numeric_limits<double>::infinity();
  };

  Task<std::shared_ptr<const Structure>> learn(Candidate candidate, Work& work);
  Task<> learnAfresh(Work& work);
  Task<> goOn(Work& work);
  /// Trains the current attempt, which is the run's `stage`, and spans that much of its progress.
  Task<> train(uint32_t stage, double span, Work& work);
  Task<> judge(Attempt& attempt, Work& work) const;
  Attempt begin(std::shared_ptr<const Structure> structure, bool trial, Pool& pool) const;

  const Counts& documents_;
  const Counts& validation_;
  FitOptions options_;
  Guide guide_;
  std::vector<steer::PlannedUnit> planned_;
  std::vector<Removed> removed_;
  /// A checkpoint holds the stage under way, the trial that leads, and the state of the training.
  std::vector<uint8_t> resume_;
  uint32_t resumed_ = 0;
  uint32_t chosen_ = 0;
  std::vector<uint8_t> checkpoint_;
  Attempt current_;
  Attempt leader_;
  /// The span of `progress` that the current training covers.
  double from_ = 0;
  double to_ = 0;
  double structureSeconds_ = 0;
  bool wanted_ = false;
};

}  // namespace espalier
