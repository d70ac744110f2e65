#pragma once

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
  void take(uint32_t input);
  void giveBack(uint32_t input);

  /// The input's best partner in the pool, which must hold one.
  Partner best(uint32_t input);

  /// An input of the pool's best pair.
  uint32_t anchor();

 private:
  void refill(uint32_t input, std::vector<uint32_t>& scratch);

  const Presence& data_;
  std::vector<uint8_t> pooled_;
  size_t remaining_;
  /// n ln n, for every count.
  std::vector<double> term_;
  std::vector<double> entropy_;
  std::vector<std::vector<Partner>> partners_;
  /// A heap of each input with its best partner's information when last looked at.
  std::vector<Partner> heap_;
  std::vector<uint32_t> scratch_;
  /// Inputs that were in the island under construction when a list was made may come back.
  std::vector<uint8_t> settled_;
  std::vector<uint32_t> taken_;
};

}  // namespace espalier::hlta
