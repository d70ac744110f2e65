#pragma once

#include <vector>

#include "hlta/bridges.hpp"

namespace espalier::hlta {

/// Binary latents in a tree with the words' presence as its leaves. The top level's latents come
/// first, and parent[j] < j.
struct LatentTree {
  /// Puts a level on top. Its inputs are the words, or else the latents that were on top.
  void stack(const Level& level, size_t words);

  size_t top = 0;
  std::vector<int32_t> parent;
  std::vector<Table> tables;
  /// -1 for a word outside the tree.
  std::vector<int32_t> wordParent;
  std::vector<Table> wordTables;
};

/// Each top latent's likelier state in each document.
Task<Columns> assignTop(const LatentTree& tree, const Presence& words, Work& work);

/// EM on the whole tree. Returns a document's mean log-likelihood under the result.
Task<double> refine(LatentTree& tree, const Presence& words, Work& work);

}  // namespace espalier::hlta
