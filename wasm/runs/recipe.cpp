#include "runs/recipe.hpp"

#include <algorithm>
#include <cmath>

#include "core/streams.hpp"

namespace espalier {
namespace {

/// Budgets, in connections times documents visited.
constexpr double kLeastWork = 3e8;
constexpr double kTrialWork = 5e9;
constexpr double kBestWork = 2e10;
/// `best` also tries this many times the topics.
constexpr double kBestDetail = 3;

Trainer::Memory start(Model model, const Counts& documents, std::vector<float> prevalence) {
  model.wordBias = logUnigram(documents.wordTotals());
  model.link.assign(prevalence.size(), 0);
  // A unit's prior log-odds are D a_j, which can suit only one length.
  const double length = typicalLength(documents);
  const double perToken = 4.5 * std::pow(length + 12, -1.3);
  const auto rarest = static_cast<float>(std::clamp(0.7 / length, 0.02, 0.2));
  for (float& p : prevalence) {
    p = std::clamp(p, rarest, 0.98F);
    model.unitBias.push_back(static_cast<float>(perToken * std::log(p / (1 - p))));
  }
  std::vector<float> rates = model.wordBias;
  for (float& rate : rates) rate = std::exp(rate);
  Optimizer optimizer(model, std::move(rates), std::move(prevalence));
  optimizer.balance(model);
  return {std::move(model), std::move(optimizer), {}, 0};
}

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
  const double usual = std::max(6000 * std::pow(length, 0.31), kLeastWork / (connections + 2000));
  const double fast = std::clamp(usual, documents, 150 * documents);
  if (trial) return std::min(fast, std::max(kTrialWork / connections, 5000.0));
  if (options.epochs) return *options.epochs * documents;
  if (options.preset == Preset::kFast) return fast;
  // The paper allows up to 50 epochs, and its large corpora need far fewer.
  if (options.preset == Preset::kPaper) return std::clamp(120'000.0, documents, 50 * documents);
  return std::max(fast, std::min(kBestWork / connections, 4 * fast));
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
    if (options.preset == Preset::kBest && !options.topics)
      candidates.emplace_back(FactorOptions{{.detail = kBestDetail}, options.share});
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
  recipe.train.sweeps = options.preset == Preset::kBest && !trial ? 3 : 2;
  // Chains mix slowly at great lengths, and two sweeps from a document then see too little.
  recipe.train.persistent = static_cast<float>(std::clamp(0.25 * std::log(length / 45), 0.0, 0.75));
  recipe.train.batch = batchFor(options.preset, count);
  recipe.train.seed = options.seed;
  recipe.reviewsLinks = options.learner == Learner::kFactors;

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

Trainer::Memory startSparse(const Structure& structure, const Counts& documents, bool linked) {
  const auto added = static_cast<float>(0.16 * std::min(1.0, 0.3 + typicalLength(documents) / 60));
  Model model;
  model.parent = linked ? structure.parent : std::vector<int32_t>(structure.parent.size(), -1);
  for (const std::vector<Connection>& unit : structure.mask) {
    for (const Connection& c : unit) {
      // A strong skeleton keeps each unit on its theme.
      model.weight.push_back(c.skeleton ? (c.lift > 0 ? 1.F : 0) + 0.9F * c.lift : added * c.lift);
      model.word.push_back(c.word);
      model.origin.push_back(c.skeleton ? kSkeleton : kByInformation);
      model.information.push_back(c.information);
    }
    model.offsets.push_back(static_cast<uint32_t>(model.word.size()));
  }
  return start(std::move(model), documents, structure.prevalence);
}

Trainer::Memory startDense(size_t units, const Counts& documents, uint64_t seed) {
  Random random(seed, {kInitialWeights});
  const double spread = 0.7 / std::sqrt(typicalLength(documents));
  Model model;
  model.parent.assign(units, -1);
  for (size_t unit = 0; unit < units; ++unit) {
    for (uint32_t word = 0; word < documents.words(); ++word) {
      model.word.push_back(word);
      model.weight.push_back(static_cast<float>(spread * random.normal()));
    }
    model.offsets.push_back(static_cast<uint32_t>(model.word.size()));
  }
  model.origin.assign(model.word.size(), kDense);
  model.information.assign(model.word.size(), 0);
  return start(std::move(model), documents, std::vector<float>(units, 0.12F));
}

}  // namespace espalier
