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
  for (int thread = 0; thread < pool_.size(); ++thread) {
    scratch_.push_back({Block(memory_.model), Chains(*kernel_), LaneArray(memory_.model.words())});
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

void Trainer::runPhases(size_t b, std::span<const uint32_t> documents, Scratch& scratch) {
  auto& [block, chains, logits] = scratch;
  Phases& phases = batch_[b];
  LaneRandom random(Random(options_.seed, {kNegativePhase, memory_.steps, b}));
  block.load(documents_, documents);
  block.infer(*kernel_);
  // Perplexity counts documents alike and likelihood counts tokens alike. Halfway between predicts
  // best: long documents neither drown the short ones nor lose their evidence.
  const Lanes share =
      normaliser_ * indicator(block.length > 0) / simd::sqrt(simd::max(block.length, splat(1)));
  phases.takeData(block, share);
  block.posterior.sample(random, chains.hidden);

  if (options_.tokenRounds > 0) {
    for (int round = 0; round < options_.tokenRounds; ++round) {
      if (round > 0) block.posterior.sample(random, chains.hidden);
      kernel_->logits(chains.hidden, logits);
      Lanes sum;
      exponentiate(logits, sum);
      sampleTokens(logits, block.length, random, block.counts);
      block.infer(*kernel_);
    }
    phases.takeSamples(block, share);
    return;
  }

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

Task<> Trainer::step(StepSizes sizes, Work& work) {
  const std::vector<uint32_t> documents = nextBatch();
  // The largest models take a batch in several goes, so that Stop is heard.
  const size_t cost =
      memory_.model.connections() * (options_.sweeps + 2 * options_.tokenRounds + 2);
  const size_t atOnce = (50'000'000 / cost + 1) * pool_.size();
  for (size_t first = 0; first < batch_.size(); first += atOnce) {
    pool_.each(std::min(atOnce, batch_.size() - first), [&](size_t i, int thread) {
      runPhases(first + i, blockOf(documents, first + i), scratch_[thread]);
    });
    co_await work.pause();
  }
  gradient_->compute(*kernel_, batch_, pool_);
  memory_.optimizer.step(memory_.model, *kernel_, *gradient_, sizes, pool_);
  ++memory_.steps;
  co_return Done{};
}

}  // namespace espalier
