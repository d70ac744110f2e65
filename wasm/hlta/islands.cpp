#include "hlta/islands.hpp"

#include <algorithm>

#include "core/streams.hpp"
#include "hlta/neighbours.hpp"

namespace espalier::hlta {
namespace {

/// The documents grouped by their pattern over an island's members, which is all that scoring
/// needs.
class Groups {
 public:
  struct Group {
    uint64_t pattern;
    uint32_t size;
    /// P(Y = state, pattern).
    std::array<double, 2> joint;
  };

  Groups(const Presence& data, double prior)
      : data_(data),
        groupOf_(data.documents(), 0),
        groups_{{0, static_cast<uint32_t>(data.documents()), {1 - prior, prior}}} {}

  void add(uint32_t input, Table table) {
    const uint64_t bit = uint64_t{1} << members_++;
    const std::vector<uint32_t> moved = having(input);
    std::vector<uint32_t> target(moved.size());
    for (uint32_t g = 0; g < moved.size(); ++g) {
      target[g] = g;
      if (moved[g] == 0) continue;
      if (moved[g] < groups_[g].size) {
        target[g] = static_cast<uint32_t>(groups_.size());
        groups_[g].size -= moved[g];
        groups_.push_back({groups_[g].pattern, moved[g], groups_[g].joint});
      }
      groups_[target[g]].pattern |= bit;
    }
    data_.columns().eachDocument(input, [&](size_t d) { groupOf_[d] = target[groupOf_[d]]; });
    for (Group& group : groups_) {
      for (int s = 0; s < 2; ++s) group.joint[s] *= chance(table[s], (group.pattern & bit) != 0);
    }
  }

  /// How many documents of each group have the input.
  [[nodiscard]] std::vector<uint32_t> having(uint32_t input) const {
    std::vector<uint32_t> counts(groups_.size(), 0);
    data_.columns().eachDocument(input, [&](size_t d) { ++counts[groupOf_[d]]; });
    return counts;
  }

  [[nodiscard]] const Group& operator[](size_t g) const { return groups_[g]; }

 private:
  const Presence& data_;
  std::vector<uint32_t> groupOf_;
  std::vector<Group> groups_;
  int members_ = 0;
};

/// The log-likelihood gained by giving member w and the newcomer x a latent of their own.
double branchGain(const Groups& groups, const Island& island, size_t w, uint32_t x, Table child,
                  const Branch& branch) {
  double flat[2][2][2];
  double split[2][2][2];
  for (const bool hasW : {false, true}) {
    for (const bool hasX : {false, true}) {
      for (int s = 0; s < 2; ++s) {
        double below = 0;
        for (int t = 0; t < 2; ++t) {
          below +=
              chance(branch.z[s], t == 1) * chance(branch.w[t], hasW) * chance(branch.x[t], hasX);
        }
        flat[hasW][hasX][s] = chance(child[s], hasX);
        split[hasW][hasX][s] = below / chance(island.tables[w][s], hasW);
      }
    }
  }
  const std::vector<uint32_t> having = groups.having(x);
  double gain = 0;
  for (size_t g = 0; g < having.size(); ++g) {
    const auto& [pattern, size, joint] = groups[g];
    for (const bool hasX : {false, true}) {
      const uint32_t n = hasX ? having[g] : size - having[g];
      if (n == 0) continue;
      const double* one = flat[(pattern >> w) & 1][hasX];
      const double* two = split[(pattern >> w) & 1][hasX];
      gain += n * std::log((joint[0] * two[0] + joint[1] * two[1]) /
                           (joint[0] * one[0] + joint[1] * one[1]));
    }
  }
  return gain;
}

/// The last two inputs cannot identify a latent, so it follows the first.
Island lastPair(const Presence& data, uint32_t a, uint32_t b) {
  const double all = static_cast<double>(data.documents());
  const double first = data.ones(a);
  const double both = data.columns().both(a, b);
  return {smoothed(first, all),
          {a, b},
          {{smoothed(0.0, all - first), smoothed(first, first)},
           {smoothed(data.ones(b) - both, all - first), smoothed(both, first)}}};
}

/// Further ahead than this, most plans are overtaken.
constexpr size_t kMostPlans = 23;

/// An island grown ahead of its turn. Each of its choices was of the best in the pool, so it is
/// what its turn would give as long as all that it chose is still there.
struct Plan {
  [[nodiscard]] bool holds(const Neighbours& pool) const {
    const auto there = [&](uint32_t input) { return pool.has(input); };
    // Near the end, the size of the pool itself decides.
    return std::all_of(island.members.begin(), island.members.end(), there) &&
           std::all_of(refused.begin(), refused.end(), there) &&
           (pool.remaining() == pooled ||
            pool.remaining() > island.members.size() + refused.size() + 2);
  }

  Island island;
  /// The pair that ended the island.
  std::vector<uint32_t> refused;
  size_t pooled = 0;
};

Island grow(const Presence& data, uint32_t a, Neighbours::View pool,
            const StructureOptions& options, std::vector<uint32_t>& refused) {
  pool.take(a);
  const uint32_t b = pool.best(a).input;
  pool.take(b);
  if (pool.remaining() == 0) return lastPair(data, a, b);

  const Neighbours::Partner ofA = pool.best(a);
  const Neighbours::Partner ofB = pool.best(b);
  const uint32_t third = ofB.information > ofA.information ? ofB.input : ofA.input;
  pool.take(third);
  LaneRandom random(Random(options.seed, {kIslandStarts, data.variables(), a}));
  const Triple start = fitTriple(data.patterns({a, b, third}), random);
  Island island{start.y.prior, {a, b, third}, {start.y.a, start.y.b, start.third}};
  Groups groups(data, island.prior);
  for (size_t m = 0; m < 3; ++m) groups.add(island.members[m], island.tables[m]);

  const double threshold = options.delta + std::log(data.documents());
  while (pool.remaining() > 0) {
    // The last island may exceed the cap, so that no one or two inputs are stranded.
    if (island.members.size() >= options.islandSize && pool.remaining() > 2) break;
    size_t w = 2;
    Neighbours::Partner x = pool.best(island.members[w]);
    for (size_t m = 3; m < island.members.size(); ++m) {
      const Neighbours::Partner other = pool.best(island.members[m]);
      if (other.information > x.information) std::tie(w, x) = std::pair(m, other);
    }
    const Table child = fitChild(start.y, data.patterns({a, b, x.input}), random);
    const Branch branch =
        fitBranch(start.y, data.patterns({a, b, island.members[w], x.input}), random);
    if (branchGain(groups, island, w, x.input, child, branch) > threshold) {
      refused = {island.members[w], x.input};
      island.members.erase(island.members.begin() + static_cast<std::ptrdiff_t>(w));
      island.tables.erase(island.tables.begin() + static_cast<std::ptrdiff_t>(w));
      break;
    }
    pool.take(x.input);
    island.members.push_back(x.input);
    island.tables.push_back(child);
    groups.add(x.input, child);
  }
  return island;
}

/// Grows the next island, and with threads to spare also those that will probably follow it.
void planAhead(const Presence& data, Neighbours& pool, const StructureOptions& options,
               std::map<uint32_t, Plan>& plans, Pool& threads) {
  std::erase_if(plans, [&](const auto& entry) { return !entry.second.holds(pool); });
  std::vector<uint8_t> claimed(data.variables(), 0);
  for (const auto& [anchor, plan] : plans) {
    for (const uint32_t member : plan.island.members) claimed[member] = 1;
  }
  const uint32_t next = pool.anchor();
  claimed[next] = 1;
  claimed[Neighbours::View(pool).best(next).input] = 1;
  std::vector<uint32_t> anchors =
      pool.likelyAnchors(std::min(size_t{3} * (threads.size() - 1), kMostPlans), claimed);
  anchors.insert(anchors.begin(), next);
  std::vector<Plan> grown(anchors.size(), {.pooled = pool.remaining()});
  threads.each(anchors.size(), [&](size_t i, int) {
    grown[i].island = grow(data, anchors[i], Neighbours::View(pool), options, grown[i].refused);
  });
  for (size_t i = 0; i < anchors.size(); ++i) plans[anchors[i]] = std::move(grown[i]);
}

}  // namespace

Task<std::vector<Island>> findIslands(const Presence& data, std::vector<uint8_t> pooled,
                                      StructureOptions options, Work& work) {
  Neighbours pool(data, std::move(pooled));
  co_await pool.rank(work);
  std::vector<Island> islands;
  std::map<uint32_t, Plan> plans;
  while (pool.remaining() > 0) {
    const uint32_t anchor = pool.anchor();
    if (!plans.contains(anchor) || !plans[anchor].holds(pool)) {
      planAhead(data, pool, options, plans, work.pool());
      co_await work.pause();
    }
    islands.push_back(std::move(plans.extract(anchor).mapped().island));
    for (const uint32_t member : islands.back().members) pool.take(member);
  }
  co_return islands;
}

}  // namespace espalier::hlta
