#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/streams.hpp"
#include "eval/anneal.hpp"
#include "eval/twist.hpp"

namespace espalier {
namespace {

/// Beyond most documents' lengths the steps thin out to this share. With fewer, runs lose their
/// way.
constexpr double kLeastCare = 0.15;

/// About the length at which the units stop being coin flips. The variance of f falls like
/// 1 / (knee + D)^2, so steps that are even in ln(knee + D) all add the same noise.
double kneeOf(const Kernel& kernel) {
  LaneRandom random;
  Chains chains(kernel);
  chains.randomize(random);
  const Lanes f = chains.f();
  const Lanes spread = f - simd::sum(f) / kLanes;
  const double deviation = std::sqrt(simd::sum(spread * spread) / (kLanes - 1));
  return std::clamp(0.5 * std::sqrt(kernel.model.units()) / (deviation + 1e-9), 0.1, 1e4);
}

std::vector<double> ladder(double knee, double from, double to, size_t steps) {
  std::vector<double> rungs;
  for (size_t step = 0; step < steps; ++step) {
    const double share = static_cast<double>(step) / static_cast<double>(steps);
    rungs.push_back((knee + from) * std::pow((knee + to) / (knee + from), share) - knee);
  }
  rungs[0] = from;
  rungs.push_back(to);
  return rungs;
}

/// A step's noise reaches only the lengths beyond it, and counts by their shares. So of a finer
/// ladder, this keeps more rungs while much is still to come.
std::vector<double> ladderUp(double knee, std::span<const uint32_t> lengths,
                             AnnealOptions options) {
  if (options.shares.empty()) return ladder(knee, 0, lengths.back(), options.steps);
  const std::vector<double> fine = ladder(knee, 0, lengths.back(), 16 * options.steps);
  const double all = std::accumulate(options.shares.begin(), options.shares.end(), 0.0);
  std::vector<double> reached{0};
  double ahead = 1;
  for (size_t i = 1, passed = 0; i < fine.size(); ++i) {
    for (; lengths[passed] < fine[i - 1]; ++passed) ahead -= options.shares[passed] / all;
    reached.push_back(reached.back() + std::max(ahead, kLeastCare));
  }
  std::vector<double> rungs;
  for (size_t step = 0; step < options.steps; ++step) {
    const double due =
        reached.back() * static_cast<double>(step) / static_cast<double>(options.steps);
    rungs.push_back(fine[std::ranges::lower_bound(reached, due) - reached.begin()]);
  }
  rungs.push_back(fine.back());
  return rungs;
}

/// Eight runs along a ladder.
struct Walk {
  Walk(const Kernel& kernel, Random source)
      : chains(kernel), twist(kernel.model.units()), random(source) {}

  Chains chains;
  Twist twist;
  LaneRandom random;
  std::array<double, kLanes> logWeight{};
  std::vector<State> visited;
};

/// Takes every walk along the rungs, and returns the log weights at each length, by length and run.
Task<std::vector<std::vector<double>>> follow(std::span<Walk> walks, std::span<const double> rungs,
                                              std::span<const uint32_t> lengths, size_t cost,
                                              Work& work) {
  std::vector<std::vector<double>> weights(lengths.size(),
                                           std::vector<double>(walks.size() * kLanes));
  const size_t steps = rungs.size() - 1;
  const auto advance = [&](size_t w, size_t step) {
    Walk& walk = walks[w];
    const Lanes f = walk.chains.f();
    const double here = rungs[step];
    const double next = rungs[step + 1];
    const auto last = std::upper_bound(lengths.begin(), lengths.end(), std::max(here, next));
    for (auto at = std::lower_bound(lengths.begin(), last, std::min(here, next)); at < last; ++at) {
      for (int lane = 0; lane < kLanes; ++lane) {
        weights[at - lengths.begin()][w * kLanes + lane] =
            walk.logWeight[lane] + (*at - here) * f[lane];
      }
    }
    if (step + 1 == steps) return;
    const Lanes correction = walk.twist.sweep(walk.chains, here, next, walk.random);
    for (int lane = 0; lane < kLanes; ++lane)
      walk.logWeight[lane] += (next - here) * f[lane] + correction[lane];
    if (step % (steps / 8 + 1) == 0) collect(walk.chains, walk.visited);
  };
  const size_t atOnce =
      std::max<size_t>(1, size_t{20'000'000} * work.pool().size() / (cost * walks.size()));
  for (size_t first = 0; first < steps; first += atOnce) {
    work.pool().each(walks.size(), [&](size_t w, int) {
      for (size_t step = first; step < std::min(steps, first + atOnce); ++step) advance(w, step);
    });
    work.report(static_cast<double>(first) / static_cast<double>(steps));
    co_await work.pause();
  }
  co_return weights;
}

size_t sweepCost(const Model& model) {
  return model.connections() + model.words() + 20 * model.units();
}

}  // namespace

double logSum(std::span<const double> logs) {
  const double largest = *std::max_element(logs.begin(), logs.end());
  double total = 0;
  for (const double value : logs) total += std::exp(value - largest);
  return largest + std::log(total);
}

Task<Annealing> annealUp(const Kernel& kernel, std::span<const uint32_t> lengths,
                         AnnealOptions options, Work& work) {
  std::vector<Walk> walks;
  walks.reserve(blocksOf(options.runs));
  for (size_t w = 0; w < blocksOf(options.runs); ++w) {
    walks.emplace_back(kernel, Random(options.seed, {kAnnealing, w}));
  }
  work.pool().each(walks.size(), [&](size_t w, int) {
    walks[w].chains.randomize(walks[w].random);
    walks[w].logWeight.fill(static_cast<double>(kernel.model.units()) * std::numbers::ln2);
  });
  const std::vector<double> rungs = ladderUp(kneeOf(kernel), lengths, options);
  Annealing result;
  result.logWeights = co_await follow(walks, rungs, lengths, sweepCost(kernel.model), work);
  for (std::vector<double>& runs : result.logWeights) runs.resize(options.runs);
  for (Walk& walk : walks) {
    collect(walk.chains, result.ends);
    std::move(walk.visited.begin(), walk.visited.end(), std::back_inserter(result.visited));
  }
  co_return result;
}

Task<std::vector<double>> annealDown(const Kernel& kernel, std::span<const uint32_t> lengths,
                                     std::span<const State> modes, AnnealOptions options,
                                     Work& work) {
  const size_t runs = std::min(options.runs, modes.size());
  const double knee = kneeOf(kernel);
  const double top = 16 * (lengths.back() + knee);
  std::vector<Walk> walks;
  for (size_t w = 0; w < blocksOf(runs); ++w) {
    Walk& walk = walks.emplace_back(kernel, Random(options.seed, {kDescent, w}));
    for (int lane = 0; lane < kLanes; ++lane) {
      modes[(w * kLanes + lane) % runs].place(walk.chains.hidden, lane);
    }
    walk.chains.refresh();
    const Lanes f = walk.chains.f();
    for (int lane = 0; lane < kLanes; ++lane) walk.logWeight[lane] = top * f[lane];
  }
  const std::vector<double> rungs = ladder(knee, top, lengths.front(), options.steps);
  const auto weights = co_await follow(walks, rungs, lengths, sweepCost(kernel.model), work);
  std::vector<double> sums;
  sums.reserve(weights.size());
  for (const std::vector<double>& all : weights) sums.push_back(logSum(std::span(all).first(runs)));
  co_return sums;
}

}  // namespace espalier
