#pragma once

#include <memory>

#include "core/work.hpp"
#include "sbm/optimizer.hpp"

namespace espalier {

struct TrainOptions {
  /// Contrastive divergence with this many rounds of token sampling; 0 for collapsed chains.
  int tokenRounds = 0;
  int sweeps = 2;
  /// The share of collapsed chains that go on from the last batch instead of from their document.
  float persistent = 0;
  size_t batch = 64;
  uint64_t seed = 1;
};

/// Stochastic gradient ascent on a model's likelihood, one batch a step. It owns no loop.
class Trainer {
 public:
  /// Everything that decides the rest of a run.
  struct Memory {
    Model model;
    Optimizer optimizer;
    /// The persistent chains, a block each.
    std::vector<LaneArray> chains;
    uint64_t steps = 0;

    void archive(Archive& bytes) { bytes(model, optimizer, chains, steps); }
  };

  /// No document may be empty.
  Trainer(const Counts& documents, Memory memory, TrainOptions options, Pool& pool);

  Task<> step(StepSizes sizes, Work& work);

  /// Goes on from another state, such as an earlier one or one with another mask.
  void reset(Memory memory);

  [[nodiscard]] const Memory& memory() const { return memory_; }
  [[nodiscard]] const Kernel& kernel() const { return *kernel_; }

 private:
  struct Scratch {
    Block block;
    Chains chains;
  };

  std::vector<uint32_t> nextBatch();
  [[nodiscard]] Lanes shareOf(Lanes length) const;
  /// How many items to run between pauses, so that Stop is heard with the largest models.
  [[nodiscard]] size_t atOnce() const;
  void runBlock(size_t block, std::span<const uint32_t> documents, Scratch& scratch);
  /// Each of these fills `batch_`.
  Task<> runCollapsed(std::span<const uint32_t> documents, Work& work);
  Task<> runTokens(std::span<const uint32_t> documents, Work& work);

  const Counts& documents_;
  TrainOptions options_;
  Pool& pool_;
  Memory memory_;
  /// Makes a batch's masses sum to one on average.
  float normaliser_ = 0;
  std::vector<uint32_t> order_;
  uint64_t orderEpoch_ = ~uint64_t{0};
  std::unique_ptr<Kernel> kernel_;
  std::unique_ptr<Gradient> gradient_;
  std::vector<Scratch> scratch_;
  std::vector<Phases> batch_;
  /// For token sampling only.
  std::unique_ptr<WordRows> rows_;
  std::vector<TokenChains> runners_;
  std::vector<TokenChain> tokenChains_;
};

}  // namespace espalier
