#pragma once

#include <span>
#include <vector>

#include "core/lanes.hpp"
#include "core/pool.hpp"
#include "sbm/lane_counts.hpp"
#include "sbm/model.hpp"

namespace espalier {

/// A model laid out for the inner loops: its weights by word as well as by unit, and exponentiated.
/// After changing a unit's weights, refresh the unit and its taps.
struct Kernel {
  /// A connection as its unit sees it: e^W - 1 and e^-W - 1.
  struct Flip {
    /// The element for its word, in an array of Lanes or at some lane of one.
    template <class T>
    [[nodiscard]] T& wordIn(T* array) const {
      using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
      return *reinterpret_cast<T*>(reinterpret_cast<Byte*>(array) + bytes);
    }

    /// WebAssembly cannot scale an index as it loads.
    uint32_t bytes;
    float raise;
    float lower;
  };
  /// A connection as its word sees it.
  struct Tap {
    uint32_t unit;
    float weight;
  };

  Kernel(const Model& source, Pool& pool);

  void refreshUnit(size_t unit);

  [[nodiscard]] std::span<const Flip> flipsOf(size_t unit) const {
    return {flips.data() + model.offsets[unit], flips.data() + model.offsets[unit + 1]};
  }
  [[nodiscard]] std::span<const Tap> tapsOf(size_t word) const {
    return {taps.data() + wordOffsets[word], taps.data() + wordOffsets[word + 1]};
  }

  /// field_j = D a_j + Σ_k W_jk u_k.
  void fields(const LaneCounts& counts, Lanes length, std::span<Lanes> out) const;

  /// logit_k = b_k + Σ_j W_jk h_j, for h of 0 or 1.
  void logits(std::span<const Lanes> hidden, std::span<Lanes> out) const;

  const Model& model;
  std::vector<Flip> flips;
  std::vector<uint32_t> wordOffsets;
  std::vector<Tap> taps;
  /// Each tap's position in the model's arrays.
  std::vector<uint32_t> positions;
};

/// Replaces each logit by exp(logit - largest), sets their sum, and returns the largest.
Lanes exponentiate(std::span<Lanes> logits, Lanes& sum);

}  // namespace espalier
