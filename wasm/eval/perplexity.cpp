#include "eval/perplexity.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/streams.hpp"
#include "corpus/sparse.hpp"
#include "eval/anneal.hpp"
#include "eval/enumerate.hpp"
#include "sbm/block.hpp"

namespace espalier {
namespace {

constexpr size_t kMostEnumerated = 20;
/// In nats a token, so 1% of the perplexity.
constexpr double kMaterial = 0.01;
constexpr double kWidest = 0.02;
/// By Markov's inequality the descent exceeds Z by this many nats at most one time in twenty.
constexpr double kDescentSlack = 3;
/// In connections swept: about half a minute of one core.
constexpr double kMostRetryWork = 9e10;
constexpr size_t kResamples = 200;
/// Sixteen blocks, which fill as many threads.
constexpr size_t kRuns = 128;
/// Documents of this length take all the usual steps, and the shortest this share of them. Fewer
/// steps flatter a model.
constexpr double kLong = 700;
constexpr double kLeastReach = 0.55;

/// All that perplexity needs of the documents. Its logarithm is Σ share ln Z(length) - score.
struct Scores {
  std::vector<uint32_t> lengths;
  std::vector<double> share;
  double score = 0;
  double unigram = 0;
  uint32_t documents = 0;

  template <class LogZ>
  [[nodiscard]] double loss(const LogZ& logZ) const {
    double total = -score;
    for (size_t i = 0; i < lengths.size(); ++i) total += share[i] * logZ(i);
    return total;
  }
};

/// The runs' noise grows with the units, and fewer runs average less of it away. Short documents
/// need a shorter ladder.
size_t usualSteps(const Model& model, const Scores& scores, size_t runs) {
  const double length = 1 / std::accumulate(scores.share.begin(), scores.share.end(), 0.0);
  const double reach = std::clamp(std::log(length) / std::log(kLong), kLeastReach, 1.0);
  const size_t steps = std::max<size_t>(100, 3 * model.units() / 4) * kRuns / runs;
  return std::lround(reach * std::clamp<double>(static_cast<double>(steps), 100, 400));
}

Task<Scores> scoreDocuments(const Kernel& kernel, std::span<const float> logUnigram,
                            const Counts& counts, Work& work) {
  std::vector<uint32_t> documents = firstNumbers(counts.documents());
  std::erase_if(documents, [&](uint32_t d) { return counts.length(d) == 0; });
  if (documents.empty()) {
    throw std::invalid_argument("No document has a word of the model. Check the vocabulary.");
  }
  std::vector<std::array<double, 2>> sums(blocksOf(documents.size()));
  std::vector<Block> scratch(work.pool().size(), Block(kernel.model));
  const auto score = [&](size_t b, Block& block) {
    const std::span<const uint32_t> chosen = blockOf(documents, b);
    block.load(counts, chosen);
    block.infer(kernel);
    const Lanes hidden = block.posterior.logTotal();
    for (size_t lane = 0; lane < chosen.size(); ++lane) {
      double model = hidden[lane];
      double unigram = 0;
      for (const Entry entry : counts[chosen[lane]]) {
        model += static_cast<double>(kernel.model.wordBias[entry.word]) * entry.count;
        unigram += static_cast<double>(logUnigram[entry.word]) * entry.count;
      }
      sums[b][0] += model / counts.length(chosen[lane]);
      sums[b][1] += unigram / counts.length(chosen[lane]);
    }
  };
  for (size_t first = 0; first < sums.size(); first += 256) {
    work.pool().each(std::min<size_t>(256, sums.size() - first),
                     [&](size_t b, int thread) { score(first + b, scratch[thread]); });
    co_await work.pause();
  }
  Scores scores;
  scores.documents = static_cast<uint32_t>(documents.size());
  for (const auto& [model, unigram] : sums) {
    scores.score += model / scores.documents;
    scores.unigram += unigram / scores.documents;
  }
  std::map<uint32_t, double> tally;
  for (const uint32_t d : documents) ++tally[counts.length(d)];
  for (const auto& [length, count] : tally) {
    scores.lengths.push_back(length);
    scores.share.push_back(count / length / scores.documents);
  }
  co_return scores;
}

/// The standard error and the bias of the annealed loss, by resampling whole runs. `totals` are the
/// logarithms of their summed weights.
std::array<double, 2> bootstrap(const Scores& scores, const Annealing& annealing,
                                std::span<const double> totals, uint64_t seed, Pool& pool) {
  const size_t runs = annealing.logWeights[0].size();
  Dense shares(runs, scores.lengths.size());
  pool.ranges(shares.columns(), 16, [&](size_t begin, size_t end, int) {
    for (size_t i = begin; i < end; ++i) {
      for (size_t run = 0; run < runs; ++run) {
        shares[run][i] =
            std::exp(static_cast<float>(std::max(annealing.logWeights[i][run] - totals[i], -80.0)));
      }
    }
  });
  Dense weights(1, shares.columns());
  std::ranges::copy(scores.share, weights[0].begin());
  std::vector<double> shifts(kResamples);
  pool.ranges(kResamples, 8, [&](size_t begin, size_t end, int) {
    std::vector<Cell> drawn(runs);
    LaneArray sums(weights.lanes(0).size());
    for (size_t resample = begin; resample < end; ++resample) {
      Random random(seed, {kBootstrap, resample});
      for (Cell& run : drawn) run = {random.below(static_cast<uint32_t>(runs)), 1};
      combine(drawn, shares, sums);
      for (Lanes& sum : sums) sum = simd::log(sum + 1e-36F);
      shifts[resample] = dot(sums, weights.lanes(0));
    }
  });
  double mean = 0;
  double square = 0;
  for (const double shift : shifts) {
    mean += shift / kResamples;
    square += shift * shift / kResamples;
  }
  return {std::sqrt(std::max(square - mean * mean, 0.0)), std::max(-mean, 0.0)};
}

Task<> estimate(const Kernel& kernel, std::span<const float> logUnigram, const Counts& documents,
                const Scores& scores, EvaluateOptions options, std::vector<State>& modes,
                Evaluation& result, Work& work) {
  const bool paper = options.estimator == Estimator::kPaper;
  const AnnealOptions schedule{options.runs, options.steps, options.seed, scores.share};
  Task<Annealing> annealer = paper
                                 ? annealTokens(kernel, logUnigram, scores.lengths, schedule, work)
                                 : annealUp(kernel, scores.lengths, schedule, work);
  Annealing annealing = co_await annealer;

  keepDistinct(annealing.ends);
  const size_t climbing =
      std::min(annealing.ends.size(), std::max<size_t>(options.searches, 1) * 2 * kLanes);
  std::copy_n(annealing.ends.begin(), climbing, std::back_inserter(modes));
  modes = co_await findModes(kernel, documents, modes, options.searches, options.seed, work);
  const AnnealOptions descent{16, paper ? 500 : options.steps / 2 + 4, options.seed};
  const std::vector<double> down =
      co_await annealDown(kernel, scores.lengths, modes, descent, work);

  std::vector<State> states = std::move(annealing.visited);
  states.insert(states.end(), annealing.ends.begin(), annealing.ends.end());
  states.insert(states.end(), modes.begin(), modes.end());
  keepDistinct(states);
  std::vector<float> f;
  f.reserve(states.size());
  for (const State& state : states) f.push_back(state.f);
  modes.resize(std::min<size_t>(modes.size(), 16));

  std::vector<double> bound(scores.lengths.size());
  std::vector<double> totals(scores.lengths.size());
  std::vector<double> up(scores.lengths.size());
  work.pool().each(bound.size(), [&](size_t i, int) {
    bound[i] = logSumExp(f, scores.lengths[i]);
    totals[i] = logSum(annealing.logWeights[i]);
    up[i] = totals[i] - std::log(options.runs);
  });
  const double annealed = scores.loss([&](size_t i) { return up[i]; });
  const double floor = scores.loss([&](size_t i) { return bound[i]; });
  const double proved = scores.loss([&](size_t i) { return std::max(up[i], bound[i]); });
  const double found =
      scores.loss([&](size_t i) { return std::max({up[i], bound[i], down[i] - kDescentSlack}); });
  const auto [error, bias] = bootstrap(scores, annealing, totals, options.seed, work.pool());
  const double margin = 2 * error;
  // The descent is noisy: within the runs' own margin it widens the interval and no more.
  const double loss = found - annealed > std::max(kMaterial / 2, margin) ? found : proved;
  result.perplexity = std::exp(loss);
  result.low = std::exp(std::min(loss, std::max(proved - margin, floor)));
  result.high = std::exp(std::max(loss + margin + bias, found));
  result.annealed = std::exp(annealed);
  result.floor = std::exp(floor);
  result.runs = static_cast<uint32_t>(options.runs);
  result.doubt = Doubt::kNone;
  if (!(margin + bias <= kWidest)) result.doubt = Doubt::kRunsDisagree;
  if (options.runs < 2) result.doubt = Doubt::kTooFewRuns;
  if (found - annealed > kMaterial) result.doubt = Doubt::kMissedMode;
  co_return Done{};
}

}  // namespace

Task<Evaluation> evaluate(const Kernel& kernel, std::span<const float> logUnigram,
                          const Counts& documents, EvaluateOptions options, Work& work,
                          std::vector<State>* modes) {
  const Scores scores = co_await scoreDocuments(kernel, logUnigram, documents, work);
  if (options.estimator == Estimator::kAutomatic) {
    const bool small = kernel.model.units() <= kMostEnumerated;
    options.estimator = small ? Estimator::kExact : Estimator::kLength;
  }
  Evaluation result;
  result.estimator = options.estimator;
  result.documents = scores.documents;
  result.unigram = std::exp(-scores.unigram);
  if (options.estimator == Estimator::kExact) {
    const std::vector<double> logZ = co_await enumerate(kernel, scores.lengths, work);
    result.perplexity = std::exp(scores.loss([&](size_t i) { return logZ[i]; }));
    result.low = result.high = result.annealed = result.floor = result.perplexity;
    co_return result;
  }

  const bool paper = options.estimator == Estimator::kPaper;
  if (options.runs == 0) options.runs = paper ? 100 : kRuns;
  if (options.steps == 0)
    options.steps = paper ? 10'000 : usualSteps(kernel.model, scores, options.runs);
  std::vector<State> own;
  for (int attempt = 0; attempt < (options.persist && !paper ? 4 : 1); ++attempt) {
    co_await estimate(kernel, logUnigram, documents, scores, options, modes ? *modes : own, result,
                      work);
    if (result.doubt == Doubt::kNone || result.doubt == Doubt::kTooFewRuns) break;
    options.steps *= 4;
    const size_t sweeps = options.steps * options.runs;
    if (static_cast<double>(sweeps) * static_cast<double>(kernel.model.connections()) >
        kMostRetryWork)
      break;
  }
  co_return result;
}

}  // namespace espalier
