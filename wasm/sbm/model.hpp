#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/archive.hpp"

namespace espalier {

/// Why a connection exists; the same numbers as in shared/model.ts.
enum Origin : uint8_t { kByInformation, kSkeleton, kDense, kByUser };

/// Training keeps a connection that the user made at least this strong.
inline constexpr float kLeastByUser = 2;

/// A Sparse Boltzmann Machine over K words and F binary units, for counts u of length D:
///
///   -E(u, h) = Σ wordBias_k u_k + Σ W_jk h_j u_k + D Σ unitBias_j h_j + D Σ link_j h_j h_parent(j)
///
/// Replicated Softmax is the case in which every unit has every word and is a root.
struct Model {
  [[nodiscard]] size_t words() const { return wordBias.size(); }
  [[nodiscard]] size_t units() const { return unitBias.size(); }
  [[nodiscard]] size_t connections() const { return word.size(); }

  /// Throws unless every size and index is in range and every number finite.
  void check() const;

  void archive(Archive& bytes) {
    bytes(wordBias, unitBias, parent, link, offsets, word, weight, origin, information);
  }

  std::vector<float> wordBias;
  std::vector<float> unitBias;
  /// parent[j] < j, or -1 for a root.
  std::vector<int32_t> parent;
  std::vector<float> link;
  /// Unit j owns positions offsets[j] up to offsets[j + 1] of the arrays below; its words rise.
  std::vector<uint32_t> offsets{0};
  std::vector<uint32_t> word;
  std::vector<float> weight;
  std::vector<uint8_t> origin;
  std::vector<float> information;
};

/// The position of a unit's connection to a word, if it has one.
std::optional<size_t> positionOf(const Model& model, size_t unit, uint32_t word);

/// A unit that the user removed. It is no part of the machine; meaning/shares.hpp says what it
/// does.
struct Removed {
  float bias;
  /// One for each word.
  std::vector<float> weights;
};

/// The model with these as its last units.
Model withRemoved(Model model, std::span<const Removed> removed);

/// The positions from `begin` up to `end` of the `count` weights of largest size, largest first.
std::vector<uint32_t> strongest(std::span<const float> weights, uint32_t begin, uint32_t end,
                                size_t count);

/// ln P(word) from token totals, with one added to each.
std::vector<float> logUnigram(std::span<const double> totals);

}  // namespace espalier
