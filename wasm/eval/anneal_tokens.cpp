#include <algorithm>

#include "core/streams.hpp"
#include "eval/anneal.hpp"
#include "sbm/block.hpp"
#include "sbm/tokens.hpp"

namespace espalier {
namespace {

/// Of 10,000 steps, 500 lead to 0.5, 3,000 more to 0.9 and the other 6,500 to 1.
double betaAt(size_t step, size_t steps) {
  const double t = static_cast<double>(step) / static_cast<double>(steps);
  if (t < 0.05) return 10 * t;
  return t < 0.35 ? 0.5 + (t - 0.05) / 0.3 * 0.4 : 0.9 + (t - 0.35) / 0.65 * 0.1;
}

/// Eight runs at one length, through exp((1 - β) Σ u ln unigram - β E).
class Walk {
 public:
  Walk(const Kernel& kernel, std::span<const float> base, uint32_t length, Random source)
      : chains(kernel),
        kernel_(kernel),
        base_(base),
        block_(kernel.model),
        field_(kernel.model.units()),
        logits_(kernel.model.words()),
        sampler_(base.size()),
        length_(length),
        random_(source) {
    sampler_.pad(base, tempered_);
    block_.length = splat(static_cast<float>(length));
    logWeight.fill(static_cast<double>(field_.size()) * std::numbers::ln2);
  }

  void advance(float beta, float next) {
    kernel_.logits(chains.hidden, logits_);
    block_.counts.clear();
    float gains[kLanes] = {};
    for (int lane = 0; lane < kLanes; ++lane) {
      const float* logits = floatsOf(logits_) + lane;
      for (size_t k = 0; k < base_.size(); ++k)
        tempered_[k] = beta * logits[k * kLanes] + (1 - beta) * base_[k];
      sampler_.draw(tempered_, length_, random_, tokens_);
      for (const auto [word, count] : tokens_) {
        block_.counts.add(word, lane, count);
        gains[lane] += count * (kernel_.model.wordBias[word] - base_[word]);
      }
    }
    const auto words = simd::load<Lanes>(gains);
    kernel_.fields(block_.counts, block_.length, field_);
    const Lanes before = temper(beta);
    const Lanes change = temper(next) - before + (next - beta) * words;
    for (int lane = 0; lane < kLanes; ++lane) logWeight[lane] += change[lane];
    block_.posterior.sample(random_, chains.hidden);
  }

  Chains chains;
  std::array<double, kLanes> logWeight{};

 private:
  Lanes temper(float beta) {
    for (size_t j = 0; j < field_.size(); ++j) block_.posterior.field[j] = beta * field_[j];
    block_.posterior.upward(kernel_.model.link, beta * block_.length);
    return block_.posterior.logTotal();
  }

  const Kernel& kernel_;
  std::span<const float> base_;
  Block block_;
  LaneArray field_;
  LaneArray logits_;
  TokenSampler sampler_;
  std::vector<float> tempered_;
  std::vector<Token> tokens_;
  uint32_t length_;
  LaneRandom random_;
};

}  // namespace

Task<Annealing> annealTokens(const Kernel& kernel, std::span<const float> logUnigram,
                             std::span<const uint32_t> lengths, AnnealOptions options, Work& work) {
  Annealing result;
  result.logWeights.resize(lengths.size());
  const size_t blocks = blocksOf(options.runs);
  const size_t items = lengths.size() * blocks;
  const size_t atOnce = size_t{2} * work.pool().size();
  const auto beta = [&](size_t step) { return static_cast<float>(betaAt(step, options.steps)); };
  for (size_t first = 0; first < items; first += atOnce) {
    std::vector<Walk> walks;
    size_t cost = 0;
    for (size_t item = first; item < std::min(items, first + atOnce); ++item) {
      const uint32_t length = lengths[item / blocks];
      walks.emplace_back(kernel, logUnigram, length,
                         Random(options.seed, {kAnnealing, length, item % blocks}));
      cost = kernel.model.connections() + 10 * kernel.model.words() + size_t{50} * length;
    }
    const size_t stride = 10'000'000 / cost + 1;
    for (size_t step = 0; step < options.steps; step += stride) {
      work.pool().each(walks.size(), [&](size_t w, int) {
        for (size_t s = step; s < std::min(options.steps, step + stride); ++s) {
          walks[w].advance(beta(s), beta(s + 1));
        }
      });
      co_await work.pause();
    }
    for (size_t w = 0; w < walks.size(); ++w) {
      std::vector<double>& runs = result.logWeights[(first + w) / blocks];
      runs.insert(runs.end(), walks[w].logWeight.begin(), walks[w].logWeight.end());
      walks[w].chains.refresh();
      collect(walks[w].chains, result.visited);
    }
    work.report(static_cast<double>(first + walks.size()) / static_cast<double>(items));
  }
  for (std::vector<double>& runs : result.logWeights) runs.resize(options.runs);
  keepDistinct(result.visited);
  result.ends = result.visited;
  result.ends.resize(std::min<size_t>(result.ends.size(), 128));
  co_return result;
}

}  // namespace espalier
