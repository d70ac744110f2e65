#include "meaning/themes.hpp"

#include <numeric>

#include "core/streams.hpp"

namespace espalier {
namespace {

/// The level that readers see first.
constexpr size_t kThemes = 10;
/// Random starts for that level, as many as this work allows, in pairs of topics. With fewer, two
/// runs more often end in different near-best groupings.
constexpr size_t kStartsWork = 2'500'000;
constexpr size_t kFewestStarts = 48;
constexpr size_t kMostStarts = 512;
constexpr int kMostPasses = 50;
/// A topic whose likeness to every other is below this belongs with nothing. Only a few are kept
/// apart, or a corpus of unrelated subjects would have one huge theme.
constexpr double kUnrelated = 0.01;
constexpr size_t kMostLoners = 3;
/// A topic with under this many documents' worth of shares is not worth a theme of its own.
constexpr float kLeastLoner = 1;

/// Topics that are being joined into themes. A theme goes by the number of one of its topics.
class Joiner {
 public:
  /// Takes the corpus's mean off each topic, since what all documents have relates none of them.
  Joiner(const Dense& gram, std::span<const float> sizes)
      : count_(sizes.size()), products_(count_ * count_), nodes_(count_) {
    const double all = std::accumulate(sizes.begin(), sizes.end(), 1e-9);
    std::vector<double> withMean(count_);
    for (size_t a = 0; a < count_; ++a)
      withMean[a] = std::accumulate(gram[a].begin(), gram[a].end(), 0.0) / all;
    const double mean = std::accumulate(withMean.begin(), withMean.end(), 0.0) / all;
    for (size_t a = 0; a < count_; ++a) {
      for (size_t b = 0; b < count_; ++b) {
        at(a, b) = gram[a][b] - sizes[a] * withMean[b] - sizes[b] * withMean[a] +
                   mean * sizes[a] * sizes[b];
      }
    }
    std::iota(nodes_.begin(), nodes_.end(), 0);
  }

  /// A cosine, so size does not matter; -1 for a topic with no documents.
  [[nodiscard]] double likeness(size_t a, size_t b) const {
    const double squares = products_[a * count_ + a] * products_[b * count_ + b];
    return squares > 0 ? products_[a * count_ + b] / std::sqrt(squares) : -1;
  }

  /// Joins the most alike pair within any group, until each group is one theme.
  void joinWithin(std::vector<std::vector<uint32_t>>& groups) {
    std::vector<Pair> best;
    best.reserve(groups.size());
    for (const std::vector<uint32_t>& group : groups) best.push_back(bestPair(group));
    for (;;) {
      const size_t g = std::ranges::max_element(best, {}, &Pair::likeness) - best.begin();
      if (groups[g].size() < 2) return;
      join(best[g].a, best[g].b);
      std::erase(groups[g], best[g].b);
      best[g] = bestPair(groups[g]);
    }
  }

  void join(size_t a, size_t b) {
    merges.insert(merges.end(), {nodes_[a], nodes_[b]});
    nodes_[a] = static_cast<int32_t>(count_ + merges.size() / 2 - 1);
    for (size_t j = 0; j < count_; ++j) at(a, j) += at(b, j);
    for (size_t j = 0; j < count_; ++j) at(j, a) += at(j, b);
  }

  std::vector<int32_t> merges;

 private:
  struct Pair {
    double likeness = -2;
    uint32_t a = 0;
    uint32_t b = 0;
  };

  double& at(size_t a, size_t b) { return products_[a * count_ + b]; }

  [[nodiscard]] Pair bestPair(std::span<const uint32_t> group) const {
    Pair best;
    for (size_t i = 0; i < group.size(); ++i) {
      for (const uint32_t b : group.subspan(i + 1)) {
        const double alike = std::max(-1.0, likeness(group[i], b));
        if (alike > best.likeness) best = {alike, group[i], b};
      }
    }
    return best;
  }

  size_t count_;
  std::vector<double> products_;
  std::vector<int32_t> nodes_;
};

/// Moves one topic at a time to the group that most raises the summed lengths of the groups'
/// vectors, until none moves, and returns that sum. No group is left empty.
double improve(const Dense& gram, std::span<const uint32_t> topics, std::span<uint32_t> groupOf,
               size_t groups) {
  std::vector<double> square(groups, 0);
  std::vector<size_t> members(groups, 0);
  Dense withGroup(groups, gram.rows());
  const auto after = [&](size_t g, uint32_t j, float sign) {
    return std::max(0.0, square[g] + 2.0 * sign * withGroup[g][j] + gram[j][j]);
  };
  const auto shift = [&](size_t g, uint32_t j, float sign) {
    square[g] = after(g, j, sign);
    members[g] += static_cast<int>(sign);
    addScaled(withGroup.lanes(g), sign, gram.lanes(j));
  };
  for (size_t i = 0; i < topics.size(); ++i) shift(groupOf[i], topics[i], 1);
  bool moved = true;
  for (int pass = 0; moved && pass < kMostPasses; ++pass) {
    moved = false;
    for (size_t i = 0; i < topics.size(); ++i) {
      const uint32_t from = groupOf[i];
      if (members[from] == 1) continue;
      double best = 1.00001 * (std::sqrt(square[from]) - std::sqrt(after(from, topics[i], -1)));
      for (uint32_t g = 0; g < groups; ++g) {
        const double gain = std::sqrt(after(g, topics[i], 1)) - std::sqrt(square[g]);
        if (g != from && gain > best) std::tie(best, groupOf[i]) = std::pair(gain, g);
      }
      if (groupOf[i] == from) continue;
      shift(from, topics[i], -1);
      shift(groupOf[i], topics[i], 1);
      moved = true;
    }
  }
  double total = 0;
  for (const double value : square) total += std::sqrt(value);
  return total;
}

std::vector<std::vector<uint32_t>> partition(const Dense& gram, std::span<const uint32_t> topics,
                                             size_t count, Pool& pool) {
  const size_t starts =
      std::clamp(kStartsWork / (topics.size() * topics.size()), kFewestStarts, kMostStarts);
  std::vector<std::vector<uint32_t>> tries(starts, std::vector<uint32_t>(topics.size()));
  std::vector<double> scores(starts);
  pool.each(starts, [&](size_t start, int) {
    for (size_t i = 0; i < topics.size(); ++i) tries[start][i] = i % count;
    Random(0, {kThemeStarts, start}).shuffle(std::span(tries[start]));
    scores[start] = improve(gram, topics, tries[start], count);
  });
  const std::vector<uint32_t>& best = tries[std::ranges::max_element(scores) - scores.begin()];
  std::vector<std::vector<uint32_t>> groups(count);
  for (size_t i = 0; i < topics.size(); ++i) groups[best[i]].push_back(topics[i]);
  return groups;
}

}  // namespace

std::vector<int32_t> learnThemes(const Dense& gram, std::span<const float> sizes, Pool& pool) {
  Joiner joiner(gram, sizes);
  std::vector<uint32_t> topics(sizes.size());
  std::iota(topics.begin(), topics.end(), 0);
  std::vector<double> nearest(topics.size(), -1);
  for (const uint32_t a : topics) {
    for (const uint32_t b : topics) {
      if (a != b) nearest[a] = std::max(nearest[a], joiner.likeness(a, b));
    }
    if (sizes[a] < kLeastLoner) nearest[a] = 1;
  }
  std::ranges::stable_sort(topics, std::greater{}, [&](uint32_t j) { return nearest[j]; });
  size_t related = topics.size();
  while (related > 1 && topics.size() - related < kMostLoners &&
         nearest[topics[related - 1]] < kUnrelated)
    --related;

  const size_t count = std::min(related, kThemes - (topics.size() - related));
  std::vector<std::vector<uint32_t>> groups =
      partition(gram, std::span(topics).first(related), count, pool);
  joiner.joinWithin(groups);
  std::vector<std::vector<uint32_t>> top(1);
  for (const std::vector<uint32_t>& group : groups) top[0].push_back(group[0]);
  joiner.joinWithin(top);
  for (const uint32_t loner : std::span(topics).subspan(related)) joiner.join(top[0][0], loner);
  return std::move(joiner.merges);
}

}  // namespace espalier
