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

/// An informed start has little to learn from a small corpus, and would overfit it. Its weights are
/// held this many times as firmly, and it goes through the documents within these bounds.
constexpr float kInformedDecay = 2;
constexpr double kFewestInformedEpochs = 1.4;
constexpr double kMostInformedEpochs = 6;
/// Word biases overfit rare words. With an informed start, or with under kFewTokens tokens a word,
/// their steps shrink, to a half at kTokensToLearnBias.
constexpr double kFewTokens = 10;
constexpr double kTokensToLearnBias = 50;

/// The paper's batches are the power of ten nearest to this share of the documents, within bounds.
constexpr double kPaperBatches = 200;
constexpr double kPaperLeastPower = 1;
constexpr double kPaperMostPower = 3;
/// The paper allows up to 50 epochs, and its large corpora need far fewer.
constexpr double kPaperVisits = 120'000;
constexpr double kPaperEpochs = 50;
constexpr int kPaperTokenRounds = 10;
/// Sixteen blocks keep sixteen threads busy; a small corpus needs more steps an epoch than that
/// gives.
constexpr size_t kLargestBatch = 128;
constexpr double kFewestBatches = 8;
constexpr double kMostEpochs = 150;
/// What a visit costs beside its connections, as so many more of them.
constexpr double kOverhead = 2000;
constexpr double kFewestTrialVisits = 5000;
/// `best` trains at most this many times as long as `fast`.
constexpr double kBestLonger = 4;
/// The other structures of the paper's kind that `best` tries.
constexpr double kWiderShare = 0.4;
/// Very short documents hold too little evidence to end an island, so the cap must.
constexpr int kSmallestIsland = 5;
constexpr int kLargestIsland = 15;
/// In typical lengths.
constexpr double kLongestDocument = 3;
/// Chains mix slowly at great lengths, and few sweeps from a document then see too little. The
/// share that persist grows with the log of the length beyond this.
constexpr double kMixingLength = 45;
constexpr double kPersistence = 0.25;
constexpr double kMostPersistentOfFactors = 0.55;
constexpr double kMostPersistent = 0.75;
/// How often the model is scored, where that is not the usual.
constexpr uint64_t kSlowChecks = 12;
constexpr uint64_t kPruningChecks = 16;
constexpr uint64_t kGoingOnChecks = 3;
constexpr uint64_t kInformedChecks = 3;
/// The pruned baseline's rounds: more for the paper's small corpora. Each takes an epoch as the
/// paper has it, but at most kRoundVisits; or else this share of the first training.
constexpr uint64_t kRounds = 40;
constexpr uint64_t kSmallPaperRounds = 80;
constexpr double kSmallPaper = 5000;
constexpr double kRoundVisits = 12'000;
constexpr double kRoundShare = 1.0 / 30;

/// factor × (T + offset)^power for documents of typical length T, and less for short ones: from
/// `least` of that at length 0, rising by 1 in `rise` tokens.
struct Law {
  double factor;
  double offset;
  double power;
  double least = 1;
  double rise = 1;

  [[nodiscard]] double at(double length) const {
    return factor * std::pow(length + offset, power) * std::min(1.0, least + length / rise);
  }
};

constexpr Law kVisits{6000, 0, 0.31};
constexpr Law kWeightStep{0.55, 12, -0.62};
constexpr Law kWordBiasStep{0.9, 12, -0.62, 0, 50};
constexpr Law kUnitBiasStep{0.0043, 0, -0.2};
constexpr Law kLinkStep{0.036, 25, -0.6};
/// For the whole corpus.
constexpr Law kDecay{0.32, 40, -0.2, 0.6, 100};
/// Those steps are for this batch and up to these visits. Smaller batches are noisier, and a longer
/// run can afford smaller steps.
constexpr double kUsualBatch = 64;
constexpr double kUsualVisits = 50'000;
constexpr double kLongerPower = -0.3;
constexpr float kMaskedBarrier = 0.24F;
constexpr float kDenseBarrier = 0.45F;

size_t batchFor(Preset preset, double documents) {
  if (preset == Preset::kPaper) {
    return static_cast<size_t>(
        std::pow(10, std::clamp(std::round(std::log10(documents / kPaperBatches)), kPaperLeastPower,
                                kPaperMostPower)));
  }
  return std::clamp<size_t>(std::bit_floor(static_cast<size_t>(documents / kFewestBatches) + 1),
                            kLanes, kLargestBatch);
}

double visitsFor(const FitOptions& options, double documents, double length, double connections,
                 bool trial) {
  const double usual =
      (options.learner == Learner::kFactors ? kBriskVisits : 1) *
      std::max(kVisits.at(length), options.informed ? 0 : kLeastWork / (connections + kOverhead));
  const double fewest = (options.informed ? kFewestInformedEpochs : 1) * documents;
  const double most = (options.informed ? kMostInformedEpochs : kMostEpochs) * documents;
  const double fast = std::clamp(usual, std::min(fewest, kMostForOnePass * usual), most);
  if (trial) return std::min(fast, std::max(kTrialWork / connections, kFewestTrialVisits));
  if (options.epochs) return *options.epochs * documents;
  if (options.preset == Preset::kFast) return fast;
  if (options.preset == Preset::kPaper)
    return std::clamp(kPaperVisits, documents, kPaperEpochs * documents);
  return std::max(fast, std::min(kBestWork / connections, kBestLonger * fast));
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
    candidates = {{}, {.share = kWiderShare}, {.levels = 1}};
  }
  for (StructureOptions& candidate : candidates) {
    candidate.levels = options.levels.value_or(candidate.levels);
    candidate.islandSize = options.islandSize.value_or(
        std::clamp(static_cast<int>(length), kSmallestIsland, kLargestIsland));
    candidate.longest = kLongestDocument * length;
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
  recipe.train.tokenRounds = paper ? kPaperTokenRounds : 0;
  const bool factors = options.learner == Learner::kFactors;
  recipe.train.sweeps = (factors ? 1 : 2) + (options.preset == Preset::kBest && !trial ? 1 : 0);
  recipe.train.persistent =
      static_cast<float>(std::clamp(kPersistence * std::log(length / kMixingLength), 0.0,
                                    factors ? kMostPersistentOfFactors : kMostPersistent));
  recipe.train.batch = batchFor(options.preset, count);
  recipe.train.seed = options.seed;

  const auto batch = static_cast<double>(recipe.train.batch);
  const double visits =
      visitsFor(options, count, length, static_cast<double>(model.connections()), trial);
  recipe.steps = static_cast<uint64_t>(std::ceil(visits / batch));
  const double scale =
      std::sqrt(batch / kUsualBatch) * std::min(1.0, std::pow(visits / kUsualVisits, kLongerPower));
  const auto step = [&](Law law) { return static_cast<float>(scale * law.at(length)); };
  recipe.sizes = {.weight = step(kWeightStep),
                  .wordBias = step(kWordBiasStep),
                  .unitBias = step(kUnitBiasStep),
                  .link = step(kLinkStep),
                  .decay = static_cast<float>(kDecay.at(length) / count),
                  .barrier = options.masked() ? kMaskedBarrier : kDenseBarrier};
  if (factors) {
    recipe.sizes.weight *= kBriskSteps;
    recipe.sizes.decay *= kBriskDecay;
  }
  const double tokens = documents.tokens() / documents.words();
  if (options.informed || (factors && tokens < kFewTokens))
    recipe.sizes.wordBias *= static_cast<float>(tokens / (tokens + kTokensToLearnBias));
  if (options.informed) {
    recipe.sizes.decay *= kInformedDecay;
    recipe.checks = kInformedChecks;
  }
  if (factors && mostlyNarrow(model)) {
    recipe.sizes.unitBias *= kNarrowSteps;
    recipe.sizes.link *= kNarrowSteps;
  }
  if (options.preset != Preset::kFast && !trial) recipe.checks = kSlowChecks;
  if (options.kind == Kind::kPrunedRs) {
    recipe.checks = kPruningChecks;
    recipe.rounds = paper && count < kSmallPaper ? kSmallPaperRounds : kRounds;
    recipe.roundSteps = static_cast<uint64_t>(
        std::ceil((paper ? std::min(count, kRoundVisits) : kRoundShare * visits) / batch));
    const double share = options.share.value_or(StructureOptions{}.share);
    recipe.keptPerUnit =
        std::max<size_t>(1, std::lround(share * static_cast<double>(model.words())));
  }
  return recipe;
}

Recipe recipeToGoOn(const FitOptions& options, const Counts& documents, const Model& model,
                    double changed) {
  const FitOptions quick{
      .seed = options.seed, .learner = options.learner, .informed = options.informed};
  Recipe recipe = recipeFor(quick, documents, model, false);
  const double effort = kGoingOn + (1 - kGoingOn) * changed;
  recipe.steps = static_cast<uint64_t>(std::ceil(effort * static_cast<double>(recipe.steps)));
  recipe.sizes.scale(static_cast<float>(kGentle + (1 - kGentle) * changed));
  recipe.checks = kGoingOnChecks;
  return recipe;
}

}  // namespace espalier
