#include "themes/tree.hpp"

#include <set>

namespace espalier {

Tree linkAlong(Themes themes, const Likeness& likeness, std::span<const UnitPair> staying) {
  const size_t units = themes.merges.size() / 2 + 1;
  std::set<UnitPair> favoured;
  for (const auto& [a, b] : staying) favoured.insert({{a, b}, {b, a}});
  std::vector<std::vector<uint32_t>> members;
  members.reserve(2 * units);
  for (uint32_t j = 0; j < units; ++j) members.push_back({j});
  std::vector<std::vector<uint32_t>> neighbours(units);
  UnitPair ends{0, 0};
  for (size_t at = 0; at < themes.merges.size(); at += 2) {
    std::vector<uint32_t> both = std::move(members[themes.merges[at]]);
    const std::vector<uint32_t> others = std::move(members[themes.merges[at + 1]]);
    double best = -2;
    for (const uint32_t a : both) {
      for (const uint32_t b : others) {
        const double worth = likeness(a, b) + (favoured.contains({a, b}) ? 2 : 0);
        if (worth > best) std::tie(best, ends) = std::pair(worth, UnitPair{a, b});
      }
    }
    neighbours[ends.first].push_back(ends.second);
    neighbours[ends.second].push_back(ends.first);
    both.insert(both.end(), others.begin(), others.end());
    members.push_back(std::move(both));
  }

  Tree tree;
  std::vector<int32_t> place(units, -1);
  // Each entry is a unit and the place of its parent. Small branches are joined first, and so come
  // first.
  for (std::vector<std::pair<uint32_t, int32_t>> stack{{0, -1}}; !stack.empty();) {
    const auto [unit, parent] = stack.back();
    stack.pop_back();
    place[unit] = static_cast<int32_t>(tree.order.size());
    tree.order.push_back(unit);
    tree.parent.push_back(parent);
    for (auto next = neighbours[unit].rbegin(); next != neighbours[unit].rend(); ++next) {
      if (place[*next] < 0) stack.emplace_back(*next, place[unit]);
    }
  }
  for (int32_t& node : themes.merges) node = node < units ? place[node] : node;
  tree.themes = std::move(themes);
  return tree;
}

Task<Tree> growTree(const Sparse& loads, const Counts& documents, const Dense& meanings,
                    Work& work) {
  const Sparse holders = loads.transposed();
  const Profiles profiles = co_await profilesOf(holders, documents, meanings, work);
  co_return linkAlong(learnThemes(profiles, work.pool()), Likeness(profiles));
}

}  // namespace espalier
