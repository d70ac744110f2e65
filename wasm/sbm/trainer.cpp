#include "sbm/trainer.hpp"

#include <algorithm>

#include "core/streams.hpp"

namespace espalier {
namespace {

/// The chance that a persistent chain starts again from its document, so that none stays stuck.
constexpr float kRenewal = 0.05F;

}  // namespace

Trainer::Trainer(const Counts& documents, Memory memory, TrainOptions options, Pool& pool)
    : documents_(documents), options_(options), pool_(pool), batch_(blocksOf(options.batch)) {
  double mass = 0;
  for (size_t d = 0; d < documents.documents(); ++d) mass += std::sqrt(documents.length(d));
  normaliser_ =
      static_cast<float>(documents.documents() / (mass * static_cast<double>(options.batch)));
  reset(std::move(memory));
}

void Trainer::reset(Memory memory) {
  memory_ = std::move(memory);
  memory_.chains.resize(batch_.size());
  kernel_ = std::make_unique<Kernel>(memory_.model, pool_);
  gradient_ = std::make_unique<Gradient>(memory_.model);
  scratch_.clear();
  runners_.clear();
  if (options_.tokenRounds > 0) rows_ = std::make_unique<WordRows>(*kernel_);
  for (int thread = 0; thread < pool_.size(); ++thread) {
    if (rows_) {
      runners_.emplace_back(memory_.model);
    } else {
      scratch_.push_back({Block(memory_.model), Chains(*kernel_)});
    }
  }
}

std::vector<uint32_t> Trainer::nextBatch() {
  std::vector<uint32_t> batch;
  for (uint64_t i = memory_.steps * options_.batch; batch.size() < options_.batch; ++i) {
    const uint64_t epoch = i / documents_.documents();
    if (epoch != orderEpoch_) {
      order_ = firstNumbers(documents_.documents());
      Random(options_.seed, {kEpochOrder, epoch}).shuffle(std::span(order_));
      orderEpoch_ = epoch;
    }
    batch.push_back(order_[i % order_.size()]);
  }
  // A persistent chain then meets about the same length in every batch.
  std::stable_sort(batch.begin(), batch.end(), [&](uint32_t a, uint32_t b) {
    return documents_.length(a) > documents_.length(b);
  });
  return batch;
}

Lanes Trainer::shareOf(Lanes length) const {
  // Perplexity counts documents alike and likelihood counts tokens alike. Halfway between predicts
  // best: long documents neither drown the short ones nor lose their evidence.
  return normaliser_ * indicator(length > 0) / simd::sqrt(simd::max(length, splat(1)));
}

size_t Trainer::atOnce() const {
  const size_t cost = memory_.model.connections() * (options_.sweeps + options_.tokenRounds + 2);
  return (50'000'000 / cost + 1) * pool_.size();
}

void Trainer::runBlock(size_t b, std::span<const uint32_t> documents, Scratch& scratch) {
  auto& [block, chains] = scratch;
  Phases& phases = batch_[b];
  LaneRandom random(Random(options_.seed, {kNegativePhase, memory_.steps, b}));
  block.load(documents_, documents);
  block.infer(*kernel_);
  phases.takeData(block, shareOf(block.length));
  block.posterior.sample(random, chains.hidden);

  LaneArray& kept = memory_.chains[b];
  if (!kept.empty()) {
    // The lanes are spread evenly, so that both kinds of chain see all lengths.
    const Lanes spread = {0.06F, 0.56F, 0.31F, 0.81F, 0.19F, 0.69F, 0.44F, 0.94F};
    const LaneMask goOn = (spread < options_.persistent) & (random.uniform() > kRenewal);
    for (size_t j = 0; j < kept.size(); ++j) {
      chains.hidden[j] = simd::select(goOn, kept[j], chains.hidden[j]);
    }
  }
  chains.refresh();
  for (int sweep = 0; sweep < options_.sweeps; ++sweep) chains.sweep(block.length, random);
  kept = chains.hidden;
  phases.takeChains(chains, memory_.model.parent);
}

Task<> Trainer::runCollapsed(std::span<const uint32_t> documents, Work& work) {
  for (size_t first = 0; first < batch_.size(); first += atOnce()) {
    pool_.each(std::min(atOnce(), batch_.size() - first), [&](size_t i, int thread) {
      runBlock(first + i, blockOf(documents, first + i), scratch_[thread]);
    });
    co_await work.pause();
  }
  co_return Done{};
}

Task<> Trainer::runTokens(std::span<const uint32_t> documents, Work& work) {
  rows_->refresh(pool_);
  tokenChains_.resize(documents.size());
  // The paper's batches can be as small as ten, so chains go in smaller groups where threads would
  // idle.
  const size_t threads = pool_.size();
  const size_t groups =
      std::min(documents.size(), (batch_.size() + threads - 1) / threads * threads);
  for (size_t first = 0; first < groups; first += atOnce()) {
    pool_.each(std::min(atOnce(), groups - first), [&](size_t i, int thread) {
      std::vector<TokenChain*> group;
      for (size_t at = first + i; at < documents.size(); at += groups) {
        tokenChains_[at].document = documents[at];
        tokenChains_[at].random =
            LaneRandom(Random(options_.seed, {kNegativePhase, memory_.steps, at}));
        group.push_back(&tokenChains_[at]);
      }
      runners_[thread].run(*rows_, documents_, group, options_.tokenRounds);
    });
    co_await work.pause();
  }
  pool_.each(2 * batch_.size(), [&](size_t item, int) {
    const size_t b = item / 2;
    const auto chains = std::span(tokenChains_).subspan(b * kLanes, blockOf(documents, b).size());
    Lanes length{};
    for (size_t lane = 0; lane < chains.size(); ++lane) {
      length[lane] = static_cast<float>(documents_.length(chains[lane].document));
    }
    const Lanes share = shareOf(length);
    if (item % 2 == 1) return batch_[b].model.take(chains, &TokenChain::end, share, memory_.model);
    batch_[b].data.take(chains, &TokenChain::start, share, memory_.model);
    batch_[b].mass = share * length;
  });
  co_return Done{};
}

Task<> Trainer::step(StepSizes sizes, Work& work) {
  const std::vector<uint32_t> documents = nextBatch();
  Task<> phases = rows_ ? runTokens(documents, work) : runCollapsed(documents, work);
  co_await phases;
  gradient_->compute(*kernel_, batch_, pool_);
  memory_.optimizer.step(memory_.model, *kernel_, *gradient_, sizes, pool_);
  ++memory_.steps;
  co_return Done{};
}

}  // namespace espalier
