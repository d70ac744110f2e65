#include "steer/regroup.hpp"

namespace espalier::steer {

Tree keptTree(const Model& old, const Themes& themes, std::span<const PlannedUnit> planned,
              const Likeness& likeness) {
  const size_t topics = themes.merges.size() / 2 + 1;
  Themes kept;
  const auto joins = [&] { return kept.merges.size() / 2; };
  const auto join = [&](int32_t a, int32_t b) {
    if (a < 0 || b < 0) return std::max(a, b);
    kept.merges.insert(kept.merges.end(), {a, b});
    return static_cast<int32_t>(planned.size() + joins() - 1);
  };
  // For each old node, the new one in its place.
  std::vector<int32_t> now(topics, -1);
  std::vector<int32_t> heirs(old.units(), -1);
  std::vector<int32_t> loose;
  for (int32_t j = 0; j < planned.size(); ++j) {
    size_t beside = j;
    double best = kRelated;
    for (size_t other = 0; planned[j].ancestors.empty() && other < planned.size(); ++other) {
      if (!planned[other].ancestors.empty() && likeness(j, other) >= best)
        std::tie(best, beside) = std::pair(likeness(j, other), other);
    }
    if (planned[beside].ancestors.empty()) {
      loose.push_back(j);
      continue;
    }
    const uint32_t place = planned[beside].ancestors[0];
    now[place] = join(now[place], j);
    if (planned[j].kept()) heirs[place] = j;
  }
  kept.usual = planned.size();
  for (size_t i = 0; i + 1 < topics; ++i) {
    now.push_back(join(now[themes.merges[2 * i]], now[themes.merges[2 * i + 1]]));
    if (i + themes.usual < topics) kept.usual = planned.size() - joins();
  }
  int32_t root = now.back();
  for (const int32_t j : loose) root = join(root, j);

  std::vector<UnitPair> staying;
  for (size_t j = 0; j < old.units(); ++j) {
    if (old.parent[j] >= 0 && heirs[j] >= 0 && heirs[old.parent[j]] >= 0)
      staying.emplace_back(heirs[j], heirs[old.parent[j]]);
  }
  return linkAlong(std::move(kept), likeness, staying);
}

}  // namespace espalier::steer
