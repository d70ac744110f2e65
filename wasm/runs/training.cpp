#include "runs/training.hpp"

#include <cmath>

#include "eval/perplexity.hpp"

namespace espalier {
namespace {

constexpr size_t kMostChecked = 400;
/// A model this much worse than the last sound one, or than the unigram, has diverged.
constexpr double kDiverged = 1.3;
/// The quick estimate is noisy and later models have settled more, so they win near-ties.
constexpr double kTie = 1.02;
/// The share of the pruning steps that come after the last cut.
constexpr double kSettling = 0.4;

Counts checkedOf(const Counts& validation) {
  std::vector<uint32_t> chosen =
      firstNumbers(std::min<size_t>(validation.documents(), kMostChecked));
  for (uint32_t& d : chosen)
    d = static_cast<uint32_t>(uint64_t{d} * validation.documents() / chosen.size());
  return validation.select(chosen);
}

}  // namespace

Training::Training(const Counts& documents, const Counts& validation, Trainer::Memory start,
                   Recipe recipe, Pool& pool)
    : documents_(documents),
      validation_(checkedOf(validation)),
      unigram_(logUnigram(documents.wordTotals())),
      recipe_(recipe),
      trainer_(documents, start, recipe.train, pool) {
  state_.sound = std::move(start);
}

void Training::archive(Archive& bytes) {
  Trainer::Memory memory = trainer_.memory();
  auto& [sound, soundPerplexity, best, bestPerplexity, curve, modes, recoveries, warned] = state_;
  bytes(memory, sound, soundPerplexity, best, bestPerplexity, curve, modes, recoveries, warned);
  if (!bytes.reading()) return;
  memory.model.check();
  trainer_.reset(std::move(memory));
}

StepSizes Training::sizesAt(uint64_t step) const {
  const bool pruning = step >= recipe_.steps;
  const double done =
      pruning
          ? static_cast<double>(step - recipe_.steps) / static_cast<double>(total() - recipe_.steps)
          : (static_cast<double>(step) + 0.5) / static_cast<double>(recipe_.steps);
  const double pace = (pruning ? 0.3 * (1 - done) : std::min(1 - done, done / 0.02)) *
                      std::pow(0.5, state_.recoveries);
  StepSizes sizes = recipe_.sizes;
  sizes.scale(static_cast<float>(pace));
  sizes.barrier *= static_cast<float>(1 + state_.recoveries);
  sizes.decay *= static_cast<float>(1 + state_.recoveries);
  return sizes;
}

void Training::pruneIfDue(uint64_t step) {
  if (step < recipe_.steps || (step - recipe_.steps) % recipe_.roundSteps != 0) return;
  const uint64_t round = (step - recipe_.steps) / recipe_.roundSteps + 1;
  const double left =
      std::max(0.0, 1 - static_cast<double>(round) /
                            ((1 - kSettling) * static_cast<double>(recipe_.rounds)));
  const size_t kept =
      recipe_.keptPerUnit +
      std::lround(left * static_cast<double>(current().words() - recipe_.keptPerUnit));
  if (kept >= current().offsets[1]) return;
  Trainer::Memory memory = trainer_.memory();
  memory.optimizer.prune(memory.model, kept);
  trainer_.reset(std::move(memory));
}

Task<> Training::check(Work& work) {
  const EvaluateOptions quick{
      .estimator = current().units() <= 12 ? Estimator::kExact : Estimator::kLength,
      .runs = 64,
      .steps = 8,
      .searches = 1,
      .persist = false,
      .seed = recipe_.train.seed};
  const Evaluation score =
      co_await evaluate(trainer_.kernel(), unigram_, validation_, quick, work, &state_.modes);
  const uint64_t steps = trainer_.memory().steps;
  const double perplexity =
      std::isfinite(score.perplexity) ? std::min(score.perplexity, 1e30) : 1e30;
  state_.curve.push_back(
      {static_cast<double>(steps * recipe_.train.batch) / documents_.documents(), perplexity});

  const bool eligible = recipe_.rounds == 0 || current().offsets[1] <= recipe_.keptPerUnit;
  if (eligible && perplexity < 1e30 && perplexity < kTie * state_.bestPerplexity) {
    state_.best = current();
    state_.bestPerplexity = std::min(perplexity, state_.bestPerplexity);
  }
  const double limit = kDiverged * std::min(state_.soundPerplexity, score.unigram);
  if (perplexity < limit) {
    state_.warned = false;
    state_.sound = trainer_.memory();
    state_.soundPerplexity = perplexity;
    co_return Done{};
  }
  // A cut raises such modes too, and going back would only make all the cuts again at once.
  if (steps > recipe_.steps && perplexity < 1e30) co_return Done{};
  // While the steps are large, a spurious mode may rise and be pressed down again by itself.
  if (!std::exchange(state_.warned, true) && perplexity < 10 * limit) co_return Done{};
  state_.warned = false;
  ++state_.recoveries;
  state_.sound.steps = steps;
  // With no sound model yet, the start itself may be at fault.
  if (std::isinf(state_.soundPerplexity)) state_.sound.optimizer.shrink(state_.sound.model);
  if (recipe_.rounds > 0) state_.sound.optimizer.prune(state_.sound.model, current().offsets[1]);
  trainer_.reset(state_.sound);
  co_return Done{};
}

Task<> Training::run(Work& work, std::function<void()> between) {
  for (uint64_t step = trainer_.memory().steps; step < total(); ++step) {
    between();
    pruneIfDue(step);
    co_await trainer_.step(sizesAt(step), work);
    if ((step + 1) * recipe_.checks / total() > step * recipe_.checks / total())
      co_await check(work);
  }
  co_return Done{};
}

}  // namespace espalier
