#pragma once

#include <span>

#include "core/lanes.hpp"

namespace espalier {

/// The counts of up to eight documents side by side. Most words are in none of them, so it knows
/// which are, and no pass need visit the rest.
class LaneCounts {
 public:
  /// Words go in groups of this many, with a bit for each.
  static constexpr size_t kGroup = 32;

  explicit LaneCounts(size_t words = 0) : counts_(words), present_((words + kGroup - 1) / kGroup) {}

  [[nodiscard]] size_t words() const { return counts_.size(); }
  [[nodiscard]] const Lanes* data() const { return counts_.data(); }
  [[nodiscard]] Lanes operator[](size_t word) const { return counts_[word]; }
  [[nodiscard]] uint32_t presentIn(size_t group) const { return present_[group]; }

  /// Calls visit(word) for each word that is present, in rising order.
  template <class Visit>
  void eachWord(const Visit& visit) const {
    for (size_t group = 0; group < present_.size(); ++group) {
      for (uint32_t bits = present_[group]; bits != 0; bits &= bits - 1)
        visit(group * kGroup + std::countr_zero(bits));
    }
  }

  void clear() {
    Lanes* counts = counts_.data();
    eachWord([&](size_t word) { counts[word] = Lanes{}; });
    std::ranges::fill(present_, 0);
  }

  void add(size_t word, size_t lane, float count) {
    floatsOf(counts_)[word * kLanes + lane] += count;
    present_[word / kGroup] |= 1U << (word % kGroup);
  }

  /// Becomes `other` times `scale`.
  void assign(const LaneCounts& other, Lanes scale) {
    counts_.resize(other.words());
    clear();
    present_ = other.present_;
    Lanes* to = counts_.data();
    const Lanes* from = other.data();
    eachWord([&](size_t word) { to[word] = from[word] * scale; });
  }

  /// The same, with every word present.
  void assign(std::span<const Lanes> all, Lanes scale) {
    counts_.resize(all.size());
    std::ranges::transform(all, counts_.begin(), [&](Lanes lanes) { return lanes * scale; });
    present_.assign(all.size() / kGroup, ~0U);
    if (all.size() % kGroup != 0) present_.push_back((1U << (all.size() % kGroup)) - 1);
  }

 private:
  LaneArray counts_;
  std::vector<uint32_t> present_;
};

}  // namespace espalier
