#include "themes/themes.hpp"

#include <numeric>

#include "core/streams.hpp"

namespace espalier {
namespace {

/// The level that is optimised.
constexpr size_t kThemes = 10;
/// A nameable theme has at most this much of the shares, and so many topics or this part of all.
constexpr float kLargestShare = 0.2F;
constexpr size_t kMostTopics = 12;
constexpr size_t kMostOneIn = 16;
/// Up to this many topics are read at a glance, and get no themes.
constexpr size_t kFewTopics = 15;
/// Nor do any if there is less than one nameable join to this many topics.
constexpr size_t kWorthwhile = 5;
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
  explicit Joiner(const Profiles& profiles)
      : likeness(profiles),
        related_(profiles.informed ? kRelatedInMeaning : kRelated),
        shares_(profiles.sizes),
        topics_(shares_.size(), 1),
        nodes_(shares_.size()),
        mean_(shares_.size(), shares_.size()) {
    for (size_t a = 0; a < shares_.size(); ++a) {
      for (size_t b = 0; b < shares_.size(); ++b) mean_[a][b] = static_cast<float>(likeness(a, b));
    }
    const float all = std::accumulate(shares_.begin(), shares_.end(), 1e-9F);
    for (float& share : shares_) share /= all;
    std::iota(nodes_.begin(), nodes_.end(), 0);
  }

  /// Joins the best pair within any group, until each group is one theme.
  void joinWithin(std::vector<std::vector<uint32_t>>& groups) {
    std::vector<Pair> best;
    best.reserve(groups.size());
    for (const std::vector<uint32_t>& group : groups) best.push_back(bestPair(group));
    for (;;) {
      const size_t g = std::ranges::max_element(best, {}, &Pair::worth) - best.begin();
      if (groups[g].size() < 2) return;
      if (best[g].worth > kNameable && 2 * nameable == merges.size()) ++nameable;
      join(best[g].a, best[g].b);
      std::erase(groups[g], best[g].b);
      best[g] = bestPair(groups[g]);
    }
  }

  void join(size_t a, size_t b) {
    // The larger part comes first, and so keeps the theme's colour.
    const bool larger = shares_[a] >= shares_[b];
    merges.insert(merges.end(), {nodes_[larger ? a : b], nodes_[larger ? b : a]});
    nodes_[a] = static_cast<int32_t>(nodes_.size() + merges.size() / 2 - 1);
    const float part = shares_[b] / (shares_[a] + shares_[b] + 1e-9F);
    for (size_t j = 0; j < shares_.size(); ++j)
      mean_[j][a] = mean_[a][j] = std::lerp(mean_[a][j], mean_[b][j], part);
    shares_[a] += shares_[b];
    topics_[a] += topics_[b];
    likeness.join(a, b);
  }

  Likeness likeness;
  std::vector<int32_t> merges;
  /// How many of the first joins are nameable.
  size_t nameable = 0;

 private:
  /// Added to the likeness of a nameable pair, to put it before any other.
  static constexpr double kNameable = 2;

  struct Pair {
    double worth = -2;
    uint32_t a = 0;
    uint32_t b = 0;
  };

  [[nodiscard]] Pair bestPair(std::span<const uint32_t> group) const {
    const size_t most = std::max(kMostTopics, nodes_.size() / kMostOneIn);
    Pair best;
    for (size_t i = 0; i < group.size(); ++i) {
      const uint32_t a = group[i];
      for (const uint32_t b : group.subspan(i + 1)) {
        double worth = likeness(a, b);
        if (mean_[a][b] >= related_ && shares_[a] + shares_[b] <= kLargestShare &&
            topics_[a] + topics_[b] <= most)
          worth += kNameable;
        if (worth > best.worth) best = {worth, a, b};
      }
    }
    return best;
  }

  double related_;
  std::vector<float> shares_;
  std::vector<size_t> topics_;
  std::vector<int32_t> nodes_;
  /// The mean likeness of two themes' topics. That of their sums grows as any are thrown together.
  Dense mean_;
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

Themes learnThemes(const Profiles& profiles, Pool& pool) {
  const Dense& gram = profiles.gram;
  const std::vector<float>& sizes = profiles.sizes;
  Joiner joiner(profiles);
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
  const bool themed = topics.size() > kFewTopics && kWorthwhile * joiner.nameable >= topics.size();
  return {std::move(joiner.merges), topics.size() - (themed ? joiner.nameable : 0)};
}

}  // namespace espalier
