#pragma once

#include <span>

#include "core/binary_tree.hpp"
#include "core/numbers.hpp"
#include "corpus/counts.hpp"
#include "sbm/kernel.hpp"

namespace espalier {

/// Up to eight documents side by side, and the exact posterior of their hidden units.
struct Block {
  explicit Block(const Model& model) : counts(model.words()), posterior(model.parent) {}

  /// Lanes beyond the documents are empty, with length 0.
  void load(const Counts& corpus, std::span<const uint32_t> documents);

  /// Runs the upward pass. The posterior's total is then Σ_h exp(-E), less the word biases' part.
  void infer(const Kernel& kernel);

  LaneCounts counts;
  Lanes length{};
  BinaryTree posterior;
};

/// The documents of one block of a list.
inline std::span<const uint32_t> blockOf(std::span<const uint32_t> documents, size_t block) {
  const size_t first = std::min(block * kLanes, documents.size());
  return documents.subspan(first, std::min<size_t>(kLanes, documents.size() - first));
}

}  // namespace espalier
