#pragma once

#include <array>

#include "core/lanes.hpp"

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace espalier {

/// Eight 16-bit integers, two to an element. They take half the room of `Lanes`, and a quarter of
/// the instructions to multiply and add. The lanes' order is the same in all, but not given.
using Shorts = simd::Mask<simd::F4>;

/// Rounds numbers that are within ±32,767.
inline Shorts toShorts(Lanes values) {
  // Adding 1.5 * 2^23 rounds to an integer and leaves it in the low bits.
  using Words = uint32_t __attribute__((vector_size(sizeof(Shorts))));
  const auto halves = std::bit_cast<std::array<Words, 2>>(values + 12582912.F);
  return std::bit_cast<Shorts>((halves[0] & 0xffff) | (halves[1] << 16));
}

inline bool anyOf(Shorts values) {
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(values);
  return (halves[0] | halves[1]) != 0;
}

/// Four 32-bit integers whose sum is the scalar product.
inline Shorts pairProducts(Shorts a, Shorts b) {
#if defined(__wasm_simd128__)
  return wasm_i32x4_dot_i16x8(a, b);
#elif defined(__SSE2__)
  // NOLINTNEXTLINE(portability-simd-intrinsics)
  return std::bit_cast<Shorts>(
      _mm_madd_epi16(std::bit_cast<__m128i>(a), std::bit_cast<__m128i>(b)));
#else
  return (a >> 16) * (b >> 16) + (a << 16 >> 16) * (b << 16 >> 16);
#endif
}

}  // namespace espalier
