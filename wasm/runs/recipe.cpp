#include "runs/recipe.hpp"

#include <algorithm>
#include <cmath>

namespace espalier {
namespace {

/// Budgets, in connections times documents visited.
constexpr double kLeastWork = 3e8;
constexpr double kTrialWork = 5e9;
constexpr double kBestWork = 2e10;
/// A steered model takes this share of the usual steps, at this share of their size. More lets
/// untouched topics drift, and less leaves new ones half formed.
constexpr double kGoingOn = 0.3;
constexpr double kGentle = 0.5;
/// `best` also tries this many times the topics.
constexpr double kBestDetail = 3;
/// And a unit for each of up to this many words that come in bursts. More predict better still.
constexpr size_t kBestBursts = 700;
/// Such a unit's bias and links are small, and take this share of the usual steps.
constexpr float kNarrowSteps = 0.1F;
/// Factors start near their end, so they learn as well from this share of the visits, with one
/// sweep, larger steps and less decay.
constexpr double kBriskVisits = 0.6;
constexpr float kBriskSteps = 1.7F;
constexpr float kBriskDecay = 0.55F;
/// A corpus is gone through at least once, unless that is this many times the usual visits.
constexpr double kMostForOnePass = 4;

size_t batchFor(Preset preset, double documents) {
  if (preset == Preset::kPaper) {
    return static_cast<size_t>(
        std::pow(10, std::clamp(std::round(std::log10(documents / 200)), 1.0, 3.0)));
  }
  // Sixteen blocks keep sixteen threads busy; a small corpus needs more steps an epoch than that
  // gives.
  return std::clamp<size_t>(std::bit_floor(static_cast<size_t>(documents / 8) + 1), kLanes, 128);
}

double visitsFor(const FitOptions& options, double documents, double length, double connections,
                 bool trial) {
  const double usual = (options.learner == Learner::kFactors ? kBriskVisits : 1) *
                       std::max(6000 * std::pow(length, 0.31), kLeastWork / (connections + 2000));
  const double fast =
      std::clamp(usual, std::min(documents, kMostForOnePass * usual), 150 * documents);
  if (trial) return std::min(fast, std::max(kTrialWork / connections, 5000.0));
  if (options.epochs) return *options.epochs * documents;
  if (options.preset == Preset::kFast) return fast;
  // The paper allows up to 50 epochs, and its large corpora need far fewer.
  if (options.preset == Preset::kPaper) return std::clamp(120'000.0, documents, 50 * documents);
  return std::max(fast, std::min(kBestWork / connections, 4 * fast));
}

/// Whether most units own a single word, as those of bursts do.
bool mostlyNarrow(const Model& model) {
  size_t narrow = 0;
  for (size_t j = 0; j < model.units(); ++j) {
    const auto origins =
        std::span(model.origin).first(model.offsets[j + 1]).subspan(model.offsets[j]);
    narrow += std::ranges::count(origins, kSkeleton) == 1 ? 1 : 0;
  }
  return 2 * narrow > model.units();
}

}  // namespace

double typicalLength(const Counts& documents) {
  double sum = 0;
  for (size_t d = 0; d < documents.documents(); ++d) sum += std::log(documents.length(d));
  return std::exp(sum / documents.documents());
}

std::vector<Candidate> candidateStructures(const FitOptions& options, const Counts& documents) {
  if (options.learner == Learner::kFactors) {
    std::vector<Candidate> candidates{FactorOptions{{options.topics}, options.share}};
    if (options.preset == Preset::kBest && !options.topics) {
      candidates.emplace_back(FactorOptions{{.detail = kBestDetail}, options.share});
      candidates.emplace_back(FactorOptions{{}, options.share, kBestBursts});
    }
    return candidates;
  }
  const double length = typicalLength(documents);
  std::vector<StructureOptions> candidates(1);
  if (options.preset == Preset::kBest && options.masked()) {
    candidates = {{}, {.share = 0.4}, {.levels = 1}};
  }
  for (StructureOptions& candidate : candidates) {
    candidate.levels = options.levels.value_or(candidate.levels);
    // Very short documents hold too little evidence to end an island, so the cap must.
    candidate.islandSize = options.islandSize.value_or(std::clamp(static_cast<int>(length), 5, 15));
    candidate.longest = 3 * length;
    candidate.share = options.share.value_or(candidate.share);
    candidate.seed = options.seed;
  }
  return {candidates.begin(), candidates.end()};
}

Recipe recipeFor(const FitOptions& options, const Counts& documents, const Model& model,
                 bool trial) {
  const double count = documents.documents();
  const double length = typicalLength(documents);
  const bool paper = options.preset == Preset::kPaper;
  Recipe recipe;
  recipe.train.tokenRounds = paper ? 10 : 0;
  const bool factors = options.learner == Learner::kFactors;
  recipe.train.sweeps = (factors ? 1 : 2) + (options.preset == Preset::kBest && !trial ? 1 : 0);
  // Chains mix slowly at great lengths, and few sweeps from a document then see too little.
  recipe.train.persistent =
      static_cast<float>(std::clamp(0.25 * std::log(length / 45), 0.0, factors ? 0.55 : 0.75));
  recipe.train.batch = batchFor(options.preset, count);
  recipe.train.seed = options.seed;

  const auto batch = static_cast<double>(recipe.train.batch);
  const double visits =
      visitsFor(options, count, length, static_cast<double>(model.connections()), trial);
  recipe.steps = static_cast<uint64_t>(std::ceil(visits / batch));
  // Smaller batches are noisier, and a longer run can afford smaller steps.
  const double scale = std::sqrt(batch / 64) * std::min(1.0, std::pow(visits / 50'000, -0.3));
  const auto law = [&](double factor, double offset, double power) {
    return static_cast<float>(scale * factor * std::pow(length + offset, -power));
  };
  recipe.sizes = {.weight = law(0.55, 12, 0.62),
                  .wordBias = law(0.9 * std::min(1.0, length / 50), 12, 0.62),
                  .unitBias = law(0.0043, 0, 0.2),
                  .link = law(0.036, 25, 0.6),
                  .decay = static_cast<float>(0.32 * std::pow(length + 40, -0.2) *
                                              std::min(1.0, 0.6 + length / 100) / count),
                  .barrier = options.masked() ? 0.24F : 0.45F};
  if (factors) {
    recipe.sizes.weight *= kBriskSteps;
    recipe.sizes.decay *= kBriskDecay;
  }
  if (factors && mostlyNarrow(model)) {
    recipe.sizes.unitBias *= kNarrowSteps;
    recipe.sizes.link *= kNarrowSteps;
  }
  if (options.preset != Preset::kFast && !trial) recipe.checks = 12;
  if (options.kind == Kind::kPrunedRs) {
    recipe.checks = 16;
    recipe.rounds = paper && count < 5000 ? 80 : 40;
    recipe.roundSteps =
        static_cast<uint64_t>(std::ceil((paper ? std::min(count, 12'000.0) : visits / 30) / batch));
    const double share = options.share.value_or(StructureOptions{}.share);
    recipe.keptPerUnit =
        std::max<size_t>(1, std::lround(share * static_cast<double>(model.words())));
  }
  return recipe;
}

Recipe recipeToGoOn(const FitOptions& options, const Counts& documents, const Model& model,
                    double changed) {
  const FitOptions quick{.seed = options.seed, .learner = options.learner};
  Recipe recipe = recipeFor(quick, documents, model, false);
  const double effort = kGoingOn + (1 - kGoingOn) * changed;
  recipe.steps = static_cast<uint64_t>(std::ceil(effort * static_cast<double>(recipe.steps)));
  recipe.sizes.scale(static_cast<float>(kGentle + (1 - kGentle) * changed));
  recipe.checks = 3;
  return recipe;
}

}  // namespace espalier
