#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <numbers>
#include <span>
#include <utility>

namespace espalier {

/// A xoshiro256++ stream named by a seed and a path, such as {stage, epoch, document}. Work that
/// names its own stream gives the same result on whichever thread it runs.
class Random {
 public:
  explicit Random(uint64_t seed, std::initializer_list<uint64_t> path = {}) {
    uint64_t key = split(seed);
    for (const uint64_t step : path) {
      uint64_t mixed = key ^ step;
      key = split(mixed);
    }
    for (uint64_t& word : state_) word = split(key);
  }

  uint64_t bits() {
    const uint64_t result = std::rotl(state_[0] + state_[3], 23) + state_[0];
    const uint64_t shifted = state_[1] << 17;
    state_[2] ^= state_[0];
    state_[3] ^= state_[1];
    state_[1] ^= state_[2];
    state_[0] ^= state_[3];
    state_[2] ^= shifted;
    state_[3] = std::rotl(state_[3], 45);
    return result;
  }

  /// Strictly between 0 and 1, so its logarithm is finite.
  double uniform() { return (static_cast<double>(bits() >> 12) + 0.5) * 0x1p-52; }

  uint32_t below(uint32_t bound) { return static_cast<uint32_t>(((bits() >> 32) * bound) >> 32); }

  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

  /// With rate 1, by Marsaglia and Tsang's method.
  double gamma(double shape) {
    if (shape < 1) {
      const double boosted = gamma(shape + 1);
      return boosted * std::pow(uniform(), 1 / shape);
    }
    const double d = shape - 1.0 / 3;
    for (;;) {
      const double x = normal();
      const double v = std::pow(1 + x / std::sqrt(9 * d), 3);
      if (v > 0 && std::log(uniform()) < x * x / 2 + d * (1 - v + std::log(v))) return d * v;
    }
  }

  uint32_t poisson(double mean) {
    uint32_t count = 0;
    for (double time = -std::log(uniform()); time < mean; time -= std::log(uniform())) ++count;
    return count;
  }

  /// Unlike std::shuffle, the same in every standard library.
  template <class T>
  void shuffle(std::span<T> items) {
    for (size_t i = items.size(); i > 1; --i) {
      std::swap(items[i - 1], items[below(static_cast<uint32_t>(i))]);
    }
  }

 private:
  static uint64_t split(uint64_t& key) {
    uint64_t z = key += 0x9e3779b97f4a7c15ULL;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ULL;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebULL;
    return z ^ (z >> 31);
  }

  uint64_t state_[4] = {};
};

}  // namespace espalier
