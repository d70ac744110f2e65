#pragma once

#include <vector>

#include "core/work.hpp"
#include "corpus/counts.hpp"
#include "sbm/kernel.hpp"

namespace espalier {

/// As in shared/shares.ts: document d owns positions offsets[d] up to offsets[d + 1], largest first.
struct Shares {
  static constexpr float kWhole = 65'535;

  [[nodiscard]] size_t documents() const { return offsets.size() - 1; }

  std::vector<uint32_t> offsets{0};
  std::vector<uint16_t> units;
  std::vector<uint16_t> values;
};

/// The part of each token of a word that goes to a unit.
struct Part {
  uint32_t word;
  uint32_t unit;
  float part;
};

/// Divides each document's words among the units that explain them.
Task<Shares> divide(const Kernel& kernel, const Counts& documents, Work& work);

/// The same division of one document, word by word.
std::vector<Part> attribute(const Kernel& kernel, const Counts& documents, uint32_t document);

}  // namespace espalier
