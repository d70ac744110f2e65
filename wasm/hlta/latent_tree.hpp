#pragma once

#include <vector>

#include "core/binary_tree.hpp"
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

/// A latent tree in log-odds form, in which only the words that are present cost anything.
class Evidence {
 public:
  Evidence(const LatentTree& tree, const Presence& words);

  /// Runs the upward pass for one block of documents, and returns their log-likelihoods.
  Lanes absorb(size_t block, BinaryTree& pass) const;

  /// Which lanes of a block hold a document.
  [[nodiscard]] unsigned filled(size_t block) const;

 private:
  const LatentTree& tree_;
  const Presence& words_;
  double constant_ = 0;
  std::vector<float> field_;
  std::vector<float> coupling_;
  std::vector<float> wordField_;
  std::vector<float> wordConstant_;
};

/// Each top latent's likelier state in each document.
Task<Columns> assignTop(const LatentTree& tree, const Presence& words, Work& work);

/// EM on the whole tree. Returns a document's mean log-likelihood under the result.
Task<double> refine(LatentTree& tree, const Presence& words, Work& work);

}  // namespace espalier::hlta
