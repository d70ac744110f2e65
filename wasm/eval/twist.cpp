#include "eval/twist.hpp"

namespace espalier {
namespace {

/// What a sweep keeps of those before it. More lags behind the length, and less is noisier.
constexpr float kMemory = 0.5F;
/// Draws g to 0 for a unit that is in doubt in no run.
constexpr float kLeastMass = 0.01F;
/// Keeps exp(-d g) well above the rounding of 1 - p.
constexpr float kLargest = 8;

Lanes others(Lanes values) {
  return simd::sum(values) - values;
}

}  // namespace

Lanes Twist::sweep(Chains& chains, double from, double to, LaneRandom& random) {
  const Lanes length = splat(static_cast<float>(to));
  before_ = chains.hidden;
  chains.sweep(length, random, gains_);
  Lanes correction{};
  for (size_t j = 0; j < gains_.size(); ++j) {
    const Lanes g = others(sums_[j]) / (others(masses_[j]) + kLeastMass);
    const Lanes term =
        simd::min(simd::max(static_cast<float>(to - from) * g, splat(-kLargest)), splat(kLargest));
    const Lanes p = simd::sigmoid(length * gains_[j]);
    correction -= term * before_[j] + simd::log(1.F - p + p * simd::exp(-term));
    sums_[j] = kMemory * sums_[j] + p * (1.F - p) * gains_[j];
    masses_[j] = kMemory * masses_[j] + p * (1.F - p);
  }
  return correction;
}

}  // namespace espalier
