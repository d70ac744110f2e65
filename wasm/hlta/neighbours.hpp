#pragma once

#include <map>
#include <queue>
#include <vector>

#include "core/work.hpp"
#include "hlta/presence.hpp"

namespace espalier::hlta {

/// The pool of unassigned inputs, and each input's partners in it by falling mutual information.
class Neighbours {
 public:
  struct Partner {
    uint32_t input;
    float information;
  };

  /// `pooled` says which inputs take part.
  Neighbours(const Presence& data, std::vector<uint8_t> pooled);

  /// Ranks every input's partners. Await it before anything else.
  Task<> rank(Work& work);

  [[nodiscard]] size_t remaining() const { return remaining_; }
  [[nodiscard]] bool has(uint32_t input) const { return pooled_[input] != 0; }
  void take(uint32_t input);

  /// An input of the pool's best pair.
  uint32_t anchor();

  /// Up to `count` inputs that will probably be anchors soon, the likeliest first. It passes over
  /// pairs with an input that is `claimed`, and claims the pairs that it gives.
  std::vector<uint32_t> likelyAnchors(size_t count, std::vector<uint8_t>& claimed);

  /// One island's own view of the pool, less what it has taken. Any number may be used at once.
  class View {
   public:
    explicit View(const Neighbours& pool) : pool_(pool) {}

    [[nodiscard]] size_t remaining() const { return pool_.remaining_ - taken_.size(); }
    void take(uint32_t input) { taken_.push_back(input); }

    /// The input's best partner, of which there must be one.
    Partner best(uint32_t input);

   private:
    const Neighbours& pool_;
    std::vector<uint32_t> taken_;
    /// For inputs whose lists in the pool have run out.
    std::map<uint32_t, std::vector<Partner>> lists_;
  };

 private:
  struct Worse {
    bool operator()(Partner a, Partner b) const;
  };

  [[nodiscard]] std::vector<Partner> partnersOf(uint32_t input) const;
  Partner best(uint32_t input);
  /// Brings the heap's top up to date, and says whether there is one.
  bool settle();

  const Presence& data_;
  std::vector<uint8_t> pooled_;
  size_t remaining_;
  /// n ln n, for every count.
  std::vector<double> term_;
  std::vector<double> entropy_;
  /// The best is last.
  std::vector<std::vector<Partner>> partners_;
  /// A heap of each input with its best partner's information when last looked at.
  std::priority_queue<Partner, std::vector<Partner>, Worse> heap_;
};

}  // namespace espalier::hlta
