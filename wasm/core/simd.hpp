#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

/// Kernels written once with the compilers' vector extensions. A vector wider than the target's
/// registers is split by the compiler, so the same code serves WebAssembly, AVX and no SIMD at all.
namespace espalier::simd {

using F4 = float __attribute__((vector_size(16)));
using F8 = float __attribute__((vector_size(32)));
using F16 = float __attribute__((vector_size(64)));

template <class V>
inline constexpr int kWidth = sizeof(V) / sizeof(float);

/// The integer vector that a comparison of two V gives: -1 where true, 0 where false.
template <class V>
using Mask = decltype(V{} < V{});

template <class V>
inline V splat(float value) {
  return value - V{};
}

template <class V>
inline V load(const float* from) {
  V value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class V>
inline void store(float* to, V value) {
  std::memcpy(to, &value, sizeof value);
}

template <class V>
inline V select(Mask<V> where, V yes, V no) {
  return std::bit_cast<V>((where & std::bit_cast<Mask<V>>(yes)) |
                          (~where & std::bit_cast<Mask<V>>(no)));
}

template <class V>
inline V max(V a, V b) {
  return a < b ? b : a;
}

template <class V>
inline V min(V a, V b) {
  return b < a ? b : a;
}

template <class V>
inline V abs(V x) {
  return std::bit_cast<V>(std::bit_cast<Mask<V>>(x) & 0x7fffffff);
}

template <class V>
inline float sum(V x) {
  float total = 0;
  for (int i = 0; i < kWidth<V>; ++i) total += x[i];
  return total;
}

template <class V>
inline V sqrt(V x) {
  for (int i = 0; i < kWidth<V>; ++i) x[i] = __builtin_sqrtf(x[i]);
  return x;
}

/// Relative error under 3e-7. The argument is clamped, so the result is a finite, normal number.
template <class V>
inline V exp(V x) {
  x = min(max(x, splat<V>(-87.F)), splat<V>(88.F));
  // Adding 1.5 * 2^23 rounds to an integer and leaves it in the low bits.
  const V rounded = x * 1.44269504F + 12582912.F;
  const V n = rounded - 12582912.F;
  const V r = x - n * 0.693359375F + n * 2.12194440e-4F;
  V p = r * (1.F / 720) + 1.F / 120;
  p = p * r + 1.F / 24;
  p = p * r + 1.F / 6;
  p = p * r + 0.5F;
  p = p * r * r + r + 1.F;
  return std::bit_cast<V>(std::bit_cast<Mask<V>>(p) + (std::bit_cast<Mask<V>>(rounded) << 23));
}

/// For positive, normal numbers; the relative error is under 3e-7.
template <class V>
inline V log(V x) {
  // Split x into 2^n * m with m between sqrt(1/2) and sqrt(2); then ln m = 2 atanh(s).
  const Mask<V> n = (std::bit_cast<Mask<V>>(x) - 0x3f3504f3) >> 23;
  const V m = std::bit_cast<V>(std::bit_cast<Mask<V>>(x) - n * (1 << 23));
  const V s = (m - 1.F) / (m + 1.F);
  const V s2 = s * s;
  V p = s2 * (2.F / 9) + 2.F / 7;
  p = p * s2 + 2.F / 5;
  p = p * s2 + 2.F / 3;
  p = p * s2 + 2.F;
  return p * s + __builtin_convertvector(n, V) * 0.693147181F;
}

/// Cut off at 40, beyond which products of small results would be denormal, and slow.
template <class V>
inline V sigmoid(V x) {
  return 1.F / (1.F + exp(min(-x, splat<V>(40.F))));
}

/// ln(1 + e^x).
template <class V>
inline V softplus(V x) {
  return max(x, V{}) + log(1.F + exp(-abs(x)));
}

}  // namespace espalier::simd
