#pragma once

#include <memory>

#include "runs/training.hpp"

namespace espalier {

/// From counts to a trained model: structure, the choice among candidates, and training.
class Fit {
 public:
  /// No training document may be empty. A `checkpoint` must come from the same arguments.
  Fit(const Counts& documents, const Counts& validation, FitOptions options,
      std::vector<uint8_t> checkpoint = {});

  Task<> run(Work& work);

  /// Null until the first structure is known.
  [[nodiscard]] const Training* current() const { return current_.training.get(); }
  [[nodiscard]] const Structure* currentStructure() const { return current_.structure.get(); }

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
  Task<> judge(Attempt& attempt, Work& work) const;
  Attempt begin(std::shared_ptr<const Structure> structure, bool trial, Pool& pool) const;

  const Counts& documents_;
  const Counts& validation_;
  FitOptions options_;
  std::vector<uint8_t> resume_;
  std::vector<uint8_t> checkpoint_;
  Attempt current_;
  Attempt leader_;
  /// The span of `progress` that the current training covers.
  double from_ = 0;
  double to_ = 1;
  double structureSeconds_ = 0;
  bool wanted_ = false;
};

}  // namespace espalier
