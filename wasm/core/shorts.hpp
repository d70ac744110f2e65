#pragma once

#include <array>

#include "core/lanes.hpp"

namespace espalier {

/// Eight 16-bit integers, two to an element. They take half the room of `Lanes`, and a quarter of
/// the instructions to multiply and add. The lanes' order is the same in all, but not given.
using Shorts = simd::Mask<simd::F4>;

/// Rounds numbers that are within ±32,767.
inline Shorts toShorts(Lanes values) {
  // Adding 1.5 * 2^23 rounds to an integer and leaves it in the low bits.
  using Words = uint32_t __attribute__((vector_size(sizeof(Shorts))));
  const auto halves = std::bit_cast<std::array<Words, 2>>(values + loaded<12582912.F>);
  return std::bit_cast<Shorts>((halves[0] & 0xffff) | (halves[1] << 16));
}

/// Four 32-bit integers whose sum is the scalar product.
inline Shorts pairProducts(Shorts a, Shorts b) {
  using Eight [[maybe_unused]] = int16_t __attribute__((vector_size(sizeof(Shorts))));
#if defined(__wasm_simd128__)
  return __builtin_wasm_dot_s_i32x4_i16x8(std::bit_cast<Eight>(a), std::bit_cast<Eight>(b));
#elif defined(__x86_64__)
  return __builtin_ia32_pmaddwd128(std::bit_cast<Eight>(a), std::bit_cast<Eight>(b));
#else
  return (a >> 16) * (b >> 16) + (a << 16 >> 16) * (b << 16 >> 16);
#endif
}

}  // namespace espalier
