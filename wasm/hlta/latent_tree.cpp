#include "hlta/latent_tree.hpp"

#include <algorithm>

#include "hlta/evidence.hpp"

namespace espalier::hlta {
namespace {

constexpr int kMostSteps = 30;
/// EM stops when a step gains less than this share of the log-likelihood.
constexpr double kTolerance = 5e-5;
/// Sums are taken over this many fixed parts, whatever the number of threads.
constexpr size_t kParts = 32;

/// Expected counts over some documents.
struct Expected {
  double likelihood = 0;
  LaneArray on;
  LaneArray withParent;
  std::vector<float> wordWithParent;
};

void expect(const LatentTree& tree, const Evidence& evidence, const Presence& words, size_t begin,
            size_t end, Expected& sums) {
  const size_t latents = tree.parent.size();
  Beliefs pass(latents);
  const LaneArray& marginal = pass.on;
  sums.likelihood = 0;
  sums.on.assign(latents, Lanes{});
  sums.withParent.assign(latents, Lanes{});
  sums.wordWithParent.assign(words.variables(), 0);
  for (size_t block = begin; block < end; ++block) {
    const Lanes real = indicator(maskOf(evidence.filled(block)));
    sums.likelihood += simd::sum(evidence.absorb(block, pass) * real);
    sums.on[0] += marginal[0] * real;
    for (size_t j = 1; j < latents; ++j) {
      sums.on[j] += marginal[j] * real;
      sums.withParent[j] += pass.givenOn[j] * marginal[tree.parent[j]] * real;
    }
    for (int lane = 0; lane < kLanes && real[lane] > 0; ++lane) {
      for (const uint16_t word : words.row(block * kLanes + lane)) {
        const int32_t parent = tree.wordParent[word];
        if (parent >= 0) sums.wordWithParent[word] += marginal[parent][lane];
      }
    }
  }
}

Table tableFrom(double both, double child, double parent, double all) {
  // Rounding in the sums can leave a count a little outside its range.
  const double without = std::max(all - parent, 0.0);
  return {smoothed(std::clamp(child - both, 0.0, without), without),
          smoothed(std::min(both, parent), parent)};
}

void maximise(LatentTree& tree, const std::vector<Expected>& parts, const Presence& words,
              Pool& pool) {
  const auto all = static_cast<double>(words.documents());
  const auto total = [&](LaneArray Expected::* member, size_t j) {
    Lanes sum{};
    for (const Expected& part : parts) sum += (part.*member)[j];
    return static_cast<double>(simd::sum(sum));
  };
  const size_t latents = tree.parent.size();
  std::vector<double> on(latents);
  pool.ranges(latents, 32, [&](size_t begin, size_t end, int) {
    for (size_t j = begin; j < end; ++j) on[j] = total(&Expected::on, j);
  });
  tree.tables[0].fill(smoothed(std::min(on[0], all), all));
  pool.ranges(latents - 1, 32, [&](size_t begin, size_t end, int) {
    for (size_t j = begin + 1; j <= end; ++j) {
      tree.tables[j] = tableFrom(total(&Expected::withParent, j), on[j], on[tree.parent[j]], all);
    }
  });
  pool.ranges(words.variables(), 128, [&](size_t begin, size_t end, int) {
    for (size_t word = begin; word < end; ++word) {
      if (tree.wordParent[word] < 0) continue;
      double both = 0;
      for (const Expected& part : parts) both += part.wordWithParent[word];
      tree.wordTables[word] = tableFrom(both, words.ones(word), on[tree.wordParent[word]], all);
    }
  });
}

}  // namespace

void LatentTree::stack(const Level& level, size_t words) {
  const bool first = parent.empty();
  const auto added = static_cast<int32_t>(level.islands.size());
  for (int32_t& above : parent) above += added;
  for (int32_t& above : wordParent) above += above < 0 ? 0 : added;
  wordParent.resize(words, -1);
  wordTables.resize(words);
  for (int32_t latent = 0; latent < added; ++latent) {
    const Island& island = level.islands[latent];
    for (size_t m = 0; m < island.members.size(); ++m) {
      (first ? wordParent : parent)[island.members[m]] = latent;
      (first ? wordTables : tables)[island.members[m]] = island.tables[m];
    }
  }
  parent.insert(parent.begin(), level.parent.begin(), level.parent.end());
  tables.insert(tables.begin(), level.bridges.begin(), level.bridges.end());
  top = level.islands.size();
}

Task<Columns> assignTop(const LatentTree& tree, const Presence& words, Work& work) {
  const Evidence evidence(tree, words, work.pool());
  Columns states(tree.top, words.documents());
  const size_t blocks = blocksOf(words.documents());
  constexpr size_t kStep = 1024;
  for (size_t first = 0; first < blocks; first += kStep) {
    work.pool().ranges(std::min(kStep, blocks - first), 8, [&](size_t begin, size_t end, int) {
      Beliefs pass(tree.parent.size());
      for (size_t block = first + begin; block < first + end; ++block) {
        evidence.absorb(block, pass);
        for (size_t j = 0; j < tree.top; ++j) {
          states.set(j, block * kLanes, bitsOf(pass.on[j] > 0.5F) & evidence.filled(block));
        }
      }
    });
    co_await work.pause();
  }
  co_return states;
}

Task<double> refine(LatentTree& tree, const Presence& words, Work& work) {
  const size_t blocks = blocksOf(words.documents());
  const size_t grain = (blocks + kParts - 1) / kParts;
  std::vector<Expected> parts((blocks + grain - 1) / grain);
  // Large corpora take a step's parts a few at a time, so that Stop is heard.
  const size_t atOnce =
      grain * tree.parent.size() > 50'000 ? size_t{2} * work.pool().size() : kParts;
  double likelihood = -std::numeric_limits<double>::infinity();
  for (int step = 0;; ++step) {
    const Evidence evidence(tree, words, work.pool());
    for (size_t first = 0; first < parts.size(); first += atOnce) {
      work.pool().each(std::min(atOnce, parts.size() - first), [&](size_t i, int) {
        const size_t begin = (first + i) * grain;
        expect(tree, evidence, words, begin, std::min(blocks, begin + grain), parts[first + i]);
      });
      co_await work.pause();
    }
    const double before = std::exchange(likelihood, evidence.constant());
    for (const Expected& part : parts) likelihood += part.likelihood;
    if (step == kMostSteps || likelihood - before < -kTolerance * likelihood) break;
    maximise(tree, parts, words, work.pool());
    work.report(0.4 + 0.4 * step / kMostSteps);
  }
  co_return likelihood / static_cast<double>(words.documents());
}

}  // namespace espalier::hlta
