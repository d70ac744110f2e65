#include "runs/fit.hpp"

#include "eval/perplexity.hpp"

namespace espalier {
namespace {

constexpr double kTrialShare = 0.45;
/// A candidate whose figure cannot be trusted must be this much better to win.
constexpr double kDistrust = 1.5;
/// Later candidates are larger and gain about 4% more from full training, so they win near-ties.
constexpr double kTie = 1.03;
/// Units for bursts make a model much harder to read, so they must plainly win.
constexpr double kBurstTie = 0.96;
/// The stage in which a guide shapes the model, after any others.
constexpr uint32_t kSteering = 100;
/// About 4 GB of training state.
constexpr size_t kMostConnections = 30'000'000;

}  // namespace

Fit::Fit(const Counts& documents, const Counts& validation, FitOptions options,
         std::vector<uint8_t> checkpoint, Guide guide)
    : documents_(documents),
      validation_(validation),
      options_(options),
      guide_(std::move(guide)),
      resume_(std::move(checkpoint)) {
  if (resume_.empty()) return;
  Archive bytes(resume_);
  bytes(resumed_, chosen_);
}

Task<std::shared_ptr<const Structure>> Fit::learn(Candidate candidate, Work& work) {
  if (!options_.masked() && options_.units) co_return nullptr;
  const double start = now();
  Task<Structure> learning =
      std::holds_alternative<FactorOptions>(candidate)
          ? learnFactors(documents_, std::get<FactorOptions>(candidate), work, guide_.vectors)
          : learnStructure(documents_, std::get<StructureOptions>(candidate), work);
  Structure structure = co_await learning;
  structureSeconds_ += now() - start;
  co_await work.yield();
  co_return std::make_shared<const Structure>(std::move(structure));
}

Fit::Attempt Fit::begin(std::shared_ptr<const Structure> structure, bool trial, Pool& pool) const {
  const size_t units =
      options_.masked() || !options_.units ? structure->parent.size() : *options_.units;
  if (!options_.masked() && units * documents_.words() > kMostConnections) throw std::bad_alloc();
  Trainer::Memory start = options_.masked()
                              ? startSparse(*structure, documents_, options_.kind == Kind::kSbm)
                              : startDense(units, documents_, options_.seed);
  FitOptions options = options_;
  options.informed = structure && structure->informed;
  if (options.informed) start.optimizer.anchor(start.model);
  const Recipe recipe = recipeFor(options, documents_, start.model, trial);
  return {options_.masked() ? std::move(structure) : nullptr,
          std::make_unique<Training>(documents_, validation_, std::move(start), recipe, pool)};
}

Task<> Fit::judge(Attempt& attempt, Work& work) const {
  // The quick estimates of training flatter a model the more, the more units it has.
  const Kernel kernel(attempt.training->best(), work.pool());
  const std::vector<float> unigram = logUnigram(documents_.wordTotals());
  const EvaluateOptions once{.persist = false, .seed = options_.seed};
  const Evaluation score = co_await evaluate(kernel, unigram, validation_, once, work);
  attempt.verdict = std::min(score.high, 1e30) * (score.doubt == Doubt::kNone ? 1 : kDistrust);
  co_return Done{};
}

double Fit::progress() const {
  return from_ + (to_ - from_) * (current_.training ? current_.training->progress() : 0);
}

void Fit::settle() {
  if (leader_.verdict < current_.verdict) std::swap(current_, leader_);
}

Task<> Fit::train(uint32_t stage, double span, Work& work) {
  from_ = std::exchange(to_, std::min(1.0, to_ + span));
  if (!resume_.empty() && stage == resumed_) {
    Archive bytes(resume_);
    bytes(resumed_, chosen_, *current_.training);
    resume_ = {};
  }
  return current_.training->run(work, [this, stage]() mutable {
    if (!resume_.empty() || !std::exchange(wanted_, false)) return;
    Archive bytes;
    bytes(stage, chosen_, *current_.training);
    checkpoint_ = std::move(bytes).bytes();
  });
}

Task<> Fit::learnAfresh(Work& work) {
  const std::vector<Candidate> candidates = candidateStructures(options_, documents_);
  const bool choosing = candidates.size() > 1;
  const double span = guide_.seeds.lists.empty() ? 1 : 0.6;
  double tie = kTie;
  const auto leads = [&] { return current_.verdict < tie * leader_.verdict; };
  for (uint32_t i = 0; choosing && i < candidates.size(); ++i) {
    const double part = span * kTrialShare / static_cast<double>(candidates.size());
    // Of the trials before it, a resumed run repeats only the leader, which it may fall back on.
    if (i < resumed_ && i != chosen_) {
      to_ += part;
      continue;
    }
    std::shared_ptr<const Structure> structure = co_await learn(candidates[i], work);
    if (leads()) leader_ = std::move(current_);
    current_ = begin(std::move(structure), true, work.pool());
    const auto* factors = std::get_if<FactorOptions>(&candidates[i]);
    tie = factors != nullptr && factors->bursts > 0 ? kBurstTie : kTie;
    co_await train(i, part, work);
    co_await judge(current_, work);
    if (leads()) chosen_ = i;
  }
  if (leads()) leader_ = std::move(current_);

  std::shared_ptr<const Structure> structure = leader_.structure;
  if (!choosing) structure = co_await learn(candidates[0], work);
  current_ = begin(std::move(structure), false, work.pool());
  co_await train(candidates.size(), span - to_, work);
  if (choosing) co_await judge(current_, work);
  settle();
  leader_ = {};
  co_return Done{};
}

Task<> Fit::goOn(Work& work) {
  const double began = now();
  const Start start = guide_.start ? std::move(*guide_.start) : Start(current_.training->best());
  options_.informed = guide_.start ? guide_.informed : current_.structure->informed;
  const Vectors* vectors = options_.informed ? &guide_.vectors : nullptr;
  Steered steered =
      co_await steerStructure(start, guide_.seeds, documents_, vectors, options_.share, work);
  structureSeconds_ += now() - began;
  Trainer::Memory memory =
      co_await startSteered(start, steered, documents_, options_.kind == Kind::kSbm, work);
  steered.structure.informed = options_.informed;
  if (options_.informed) memory.optimizer.anchor(memory.model);
  const auto changed =
      std::ranges::count_if(steered.planned, [](const auto& unit) { return unit.weights.empty(); });
  const Recipe recipe =
      recipeToGoOn(options_, documents_, memory.model,
                   static_cast<double>(changed) / static_cast<double>(steered.planned.size()));
  current_ = {
      std::make_shared<const Structure>(std::move(steered.structure)),
      std::make_unique<Training>(documents_, validation_, std::move(memory), recipe, work.pool())};
  planned_ = std::move(steered.planned);
  removed_ = std::move(steered.removed);
  for (steer::PlannedUnit& unit : planned_) {
    if (!guide_.start) unit.ancestors.clear();
  }
  co_await train(kSteering, 1, work);
  co_return Done{};
}

Task<> Fit::run(Work& work) {
  if (!guide_.start) co_await learnAfresh(work);
  if (guide_.start || !guide_.seeds.lists.empty()) co_await goOn(work);
  co_return Done{};
}

}  // namespace espalier
