#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "factors/structure.hpp"
#include "hlta/structure.hpp"
#include "sbm/trainer.hpp"

/// Every default of a fit, derived from the corpus. The constants were fitted on validation
/// documents of corpora whose typical lengths run from 4 to 830; docs/method.md has the method.
namespace espalier {

enum class Preset : uint8_t { kFast, kBest, kPaper };
enum class Kind : uint8_t { kSbm, kDenseRs, kMaskedRs, kPrunedRs };
enum class Learner : uint8_t { kFactors, kLatentTree };

struct FitOptions {
  Preset preset = Preset::kFast;
  Kind kind = Kind::kSbm;
  std::optional<size_t> units;
  std::optional<int> levels;
  std::optional<int> islandSize;
  std::optional<double> share;
  std::optional<double> epochs;
  uint64_t seed = 1;
  Learner learner = Learner::kFactors;
  /// About how many units to find; for `kFactors` alone.
  std::optional<size_t> topics;
  /// Set by the fit, for a model that vectors shaped.
  bool informed = false;

  [[nodiscard]] bool masked() const { return kind == Kind::kSbm || kind == Kind::kMaskedRs; }
};

/// How one model is trained.
struct Recipe {
  TrainOptions train;
  StepSizes sizes;
  uint64_t steps = 0;
  /// For the pruned baseline: after `steps`, this many rounds of pruning and `roundSteps` each.
  uint64_t rounds = 0;
  uint64_t roundSteps = 0;
  size_t keptPerUnit = 0;
  /// How often the model is scored on the validation documents.
  uint64_t checks = 6;
};

using Candidate = std::variant<FactorOptions, StructureOptions>;

/// The structures to choose among by validation; one for every preset but `best`.
std::vector<Candidate> candidateStructures(const FitOptions& options, const Counts& documents);

/// The geometric mean of the documents' lengths.
double typicalLength(const Counts& documents);

/// For a `trial`, the short training by which `best` compares its candidates.
Recipe recipeFor(const FitOptions& options, const Counts& documents, const Model& model,
                 bool trial);

/// For a model that goes on from another, and of whose units the share `changed` start afresh.
Recipe recipeToGoOn(const FitOptions& options, const Counts& documents, const Model& model,
                    double changed);

}  // namespace espalier
