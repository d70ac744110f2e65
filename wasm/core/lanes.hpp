#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/random.hpp"
#include "core/simd.hpp"

namespace espalier {

/// One number for each of eight documents, chains or images. Sparse structure is the same for all
/// of them, so vectorising across them needs no gather.
using Lanes = simd::F8;
using LaneMask = simd::Mask<Lanes>;
using LaneArray = std::vector<Lanes>;
inline constexpr int kLanes = simd::kWidth<Lanes>;

using simd::loaded;

inline Lanes splat(float value) {
  return simd::splat<Lanes>(value);
}

inline size_t blocksOf(size_t items) {
  return (items + kLanes - 1) / kLanes;
}

/// The first `count` lanes from memory, and zeros in the rest.
inline Lanes loadSome(const float* from, size_t count) {
  if (count == kLanes) return simd::load<Lanes>(from);
  float padded[kLanes] = {};
  std::copy_n(from, count, padded);
  return simd::load<Lanes>(padded);
}

inline void storeSome(float* to, size_t count, Lanes values) {
  if (count == kLanes) return simd::store(to, values);
  for (size_t lane = 0; lane < count; ++lane) to[lane] = values[lane];
}

/// Lane l of element i is at i * kLanes + l.
inline float* floatsOf(LaneArray& array) {
  return reinterpret_cast<float*>(array.data());
}

/// 1 where the mask is true and 0 elsewhere.
inline Lanes indicator(LaneMask where) {
  return std::bit_cast<Lanes>(where & std::bit_cast<LaneMask>(splat(loaded<1.F>)));
}

/// Bit i is set where lane i is true.
inline unsigned bitsOf(LaneMask where) {
#if defined(__clang__)
  using Bits = bool __attribute__((ext_vector_type(kLanes)));
  return std::bit_cast<uint8_t>(__builtin_convertvector(where, Bits));
#else
  unsigned bits = 0;
  for (int lane = 0; lane < kLanes; ++lane) bits |= (where[lane] & 1U) << lane;
  return bits;
#endif
}

inline LaneMask maskOf(unsigned bits) {
  return (LaneMask{1, 2, 4, 8, 16, 32, 64, 128} & static_cast<int>(bits)) != 0;
}

/// Eight xoshiro128+ streams side by side.
class LaneRandom {
 public:
  explicit LaneRandom(Random source = Random(0)) {
    for (Words& word : state_) {
      for (int lane = 0; lane < kLanes; ++lane) word[lane] = static_cast<uint32_t>(source.bits());
    }
  }

  /// Strictly between 0 and 1.
  Lanes uniform() {
    const Words result = state_[0] + state_[3];
    const Words shifted = state_[1] << 9;
    state_[2] ^= state_[0];
    state_[3] ^= state_[1];
    state_[1] ^= state_[2];
    state_[0] ^= state_[3];
    state_[2] ^= shifted;
    state_[3] = (state_[3] << 11) | (state_[3] >> 21);
    const Lanes whole = __builtin_convertvector(std::bit_cast<LaneMask>(result >> 9), Lanes);
    return loaded<0x1p-23F> * (whole + loaded<0.5F>);
  }

  /// By Box and Muller's method, with a polynomial for the sine of an angle within ±π/2.
  Lanes normal() {
    const Lanes radius = simd::sqrt(-2.F * simd::log(uniform()));
    const Lanes x = (uniform() - 0.5F) * std::numbers::pi_v<float>;
    const Lanes s = x * x;
    return radius * x * (1.F - s / 6 * (1.F - s / 20 * (1.F - s / 42 * (1.F - s / 72))));
  }

 private:
  using Words = uint32_t __attribute__((vector_size(sizeof(Lanes))));

  Words state_[4] = {};
};

}  // namespace espalier
