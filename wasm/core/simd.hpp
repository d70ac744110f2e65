#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

/// Kernels written once with the compilers' vector extensions. A vector wider than the target's
/// registers is split by the compiler, so the same code serves WebAssembly, AVX and no SIMD at all.
namespace espalier::simd {

using F4 = float __attribute__((vector_size(16)));
using F8 = float __attribute__((vector_size(32)));
#ifdef __AVX512F__
using Widest = float __attribute__((vector_size(64)));
#else
/// GCC keeps a sum in memory if its vector is wider than the processor's.
using Widest = F8;
#endif

template <class V>
inline constexpr int kWidth = sizeof(V) / sizeof(float);

/// The integer vector that a comparison of two V gives: -1 where true, 0 where false.
template <class V>
using Mask = decltype(V{} < V{});

/// A constant for an inner loop. V8 builds a vector constant anew on every turn, in three
/// instructions, and loads a variable in one.
template <float kValue>
#ifdef __wasm_simd128__
inline float loaded = kValue;
#else
inline constexpr float loaded = kValue;
#endif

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

/// By halves, which takes a few vector additions.
template <class V>
inline float sum(V x) {
  F4 total = load<F4>(reinterpret_cast<const float*>(&x));
  for (int i = 4; i < kWidth<V>; i += 4) total += load<F4>(reinterpret_cast<const float*>(&x) + i);
  total += __builtin_shufflevector(total, total, 2, 3, 0, 1);
  return total[0] + total[1];
}

template <class V>
inline V sqrt(V x) {
  for (int i = 0; i < kWidth<V>; ++i) x[i] = __builtin_sqrtf(x[i]);
  return x;
}

/// For arguments of at most 88; those below kLeast, itself at least -87, count as kLeast. The
/// relative error is under 3e-7.
template <float kLeast, class V>
inline V expFrom(V x) {
  x = max(x, splat<V>(loaded<kLeast>));
  // Adding 1.5 * 2^23 rounds to an integer and leaves it in the low bits.
  const V rounded = x * loaded<1.44269504F> + loaded<12582912.F>;
  const V n = rounded - loaded<12582912.F>;
  const V r = x - n * loaded<0.693359375F> + n * loaded<2.12194440e-4F>;
  // A minimax polynomial, in pairs of terms so that its products do not wait for one another.
  const V r2 = r * r;
  const V high = r * loaded<0.00831253135F> + loaded<0.0418901648F>;
  const V low = r * loaded<0.166671146F> + loaded<0.499992314F>;
  const V p = (high * r2 + low) * r2 + (r + loaded<1.F>);
  return std::bit_cast<V>(std::bit_cast<Mask<V>>(p) + (std::bit_cast<Mask<V>>(rounded) << 23));
}

/// The argument is clamped, so the result is a finite, normal number.
template <class V>
inline V exp(V x) {
  return expFrom<-87.F>(min(x, splat<V>(loaded<88.F>)));
}

/// ln((1 + s) / (1 - s)) for |s| up to a third, by a minimax polynomial.
template <class V>
inline V logRatio(V s) {
  const V s2 = s * s;
  const V low = s2 * loaded<0.395672307F> + loaded<0.666761386F>;
  return (s + s) + (s * s2) * (low + (s2 * s2) * loaded<0.343977539F>);
}

/// For positive, normal numbers; the error is under 3e-7, or that share of a result above one.
template <class V>
inline V log(V x) {
  // Split x into 2^n * m with m between sqrt(1/2) and sqrt(2).
  const Mask<V> n = (std::bit_cast<Mask<V>>(x) - 0x3f3504f3) >> 23;
  const V m = std::bit_cast<V>(std::bit_cast<Mask<V>>(x) - n * (1 << 23));
  return logRatio((m - loaded<1.F>) / (m + loaded<1.F>)) +
         __builtin_convertvector(n, V) * loaded<0.693147181F>;
}

/// Cut off at 40, beyond which products of small results would be denormal, and slow.
template <class V>
inline V sigmoid(V x) {
  return loaded<1.F> / (loaded<1.F> + expFrom<-87.F>(min(-x, splat<V>(loaded<40.F>))));
}

/// ln(1 + e^x).
template <class V>
inline V softplus(V x) {
  const V small = expFrom<-25.F>(-abs(x));
  return max(x, V{}) + logRatio(small / (small + loaded<2.F>));
}

}  // namespace espalier::simd
