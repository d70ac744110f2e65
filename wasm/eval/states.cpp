#include "eval/states.hpp"

#include <algorithm>

#include "core/streams.hpp"
#include "sbm/block.hpp"

namespace espalier {
namespace {

/// The words whose own states, with every unit on that gains from the word, have the highest f.
std::vector<uint32_t> likeliestLoneWords(const Kernel& kernel, size_t count, Pool& pool) {
  const Model& model = kernel.model;
  std::vector<float> peak = model.wordBias;
  pool.ranges(peak.size(), 128, [&](size_t begin, size_t end, int) {
    for (size_t k = begin; k < end; ++k) {
      for (const auto [unit, weight] : kernel.tapsOf(k))
        peak[k] += std::max(0.F, weight + model.unitBias[unit]);
    }
  });
  std::vector<uint32_t> words = firstNumbers(peak.size());
  const auto end = words.begin() + static_cast<std::ptrdiff_t>(std::min(count, words.size()));
  std::partial_sort(words.begin(), end, words.end(), [&](uint32_t a, uint32_t b) {
    return std::pair(-peak[a], a) < std::pair(-peak[b], b);
  });
  return {words.begin(), end};
}

}  // namespace

void State::place(LaneArray& hidden, int lane) const {
  for (size_t j = 0; j < hidden.size(); ++j) {
    hidden[j][lane] = static_cast<float>((bits[j / 64] >> (j % 64)) & 1);
  }
}

void collect(const Chains& chains, std::vector<State>& states, int lanes) {
  const Lanes f = chains.f();
  for (int lane = 0; lane < lanes; ++lane) {
    State state{f[lane], std::vector<uint64_t>((chains.hidden.size() + 63) / 64, 0)};
    for (size_t j = 0; j < chains.hidden.size(); ++j) {
      state.bits[j / 64] |= static_cast<uint64_t>(chains.hidden[j][lane] > 0) << (j % 64);
    }
    states.push_back(std::move(state));
  }
}

void keepDistinct(std::vector<State>& states) {
  std::sort(states.begin(), states.end(), [](const State& a, const State& b) {
    return a.bits != b.bits ? a.bits < b.bits : a.f < b.f;
  });
  const auto same = [](const State& a, const State& b) { return a.bits == b.bits; };
  states.erase(std::unique(states.begin(), states.end(), same), states.end());
  std::stable_sort(states.begin(), states.end(),
                   [](const State& a, const State& b) { return a.f > b.f; });
}

double logSumExp(std::span<const float> values, double length) {
  const float largest = *std::max_element(values.begin(), values.end());
  double total = 0;
  for (size_t at = 0; at < values.size(); at += kLanes) {
    const size_t count = std::min<size_t>(kLanes, values.size() - at);
    const Lanes terms =
        simd::exp((loadSome(&values[at], count) - largest) * static_cast<float>(length));
    total += simd::sum(simd::select(maskOf((1U << count) - 1), terms, Lanes{}));
  }
  return length * largest + std::log(total);
}

Task<std::vector<State>> findModes(const Kernel& kernel, const Counts& documents,
                                   std::span<const State> starts, size_t blocks, uint64_t seed,
                                   Work& work) {
  const size_t given = blocksOf(starts.size());
  std::vector<std::vector<State>> found(given + 3 * blocks);
  const std::vector<uint32_t> lone = likeliestLoneWords(kernel, blocks * kLanes, work.pool());
  const auto search = [&](size_t item) {
    Random source(seed, {kModeSearch, item});
    LaneRandom random(Random(source.bits()));
    Chains chains(kernel);
    if (item < given) {
      for (int lane = 0; lane < kLanes; ++lane) {
        starts[(item * kLanes + lane) % starts.size()].place(chains.hidden, lane);
      }
    } else if (item < given + blocks) {
      // Each lane has its own density, since spurious modes often have most units on.
      const Lanes density = random.uniform();
      for (Lanes& unit : chains.hidden) unit = indicator(random.uniform() < density);
    } else {
      Block block(kernel.model);
      if (item < given + 2 * blocks) {
        uint32_t chosen[kLanes];
        for (uint32_t& document : chosen) document = source.below(documents.documents());
        block.load(documents, chosen);
      } else {
        // The posterior of one word said over and over is that word's own state.
        block.length = splat(1000);
        for (int lane = 0; lane < kLanes; ++lane) {
          block.counts.add(lone[((item - given - 2 * blocks) * kLanes + lane) % lone.size()], lane,
                           1000);
        }
      }
      block.infer(kernel);
      block.posterior.sample(random, chains.hidden);
    }
    chains.refresh();
    chains.climb();
    collect(chains, found[item]);
  };
  const size_t atOnce = size_t{4} * work.pool().size();
  for (size_t first = 0; first < found.size(); first += atOnce) {
    work.pool().each(std::min(atOnce, found.size() - first),
                     [&](size_t i, int) { search(first + i); });
    co_await work.pause();
  }
  std::vector<State> modes;
  for (auto& some : found) std::move(some.begin(), some.end(), std::back_inserter(modes));
  keepDistinct(modes);
  co_return modes;
}

}  // namespace espalier
