#include "cibp/moves.hpp"

namespace espalier::cibp {
namespace {

/// A step for a standard Gaussian `x` that is known to be above `bound`. Without overshoot, it
/// gives an exact draw or else `x`.
Lanes stepAbove(Lanes x, Lanes bound, float overshoot, LaneRandom& random) {
  const Lanes near = std::sqrt(1 - overshoot * overshoot) * random.normal() - overshoot * x;
  // Out in the tail, one try of Robert's rejection sampler.
  const Lanes rate = (bound + simd::sqrt(bound * bound + 4.F)) / 2;
  const Lanes far = bound - simd::log(random.uniform()) / rate;
  const LaneMask kept = simd::log(random.uniform()) < -0.5F * (far - rate) * (far - rate);
  return simd::select(bound < -0.5F, simd::select(near > bound, near, x),
                      simd::select(kept, far, x));
}

}  // namespace

void updateClipped(Network& network, std::span<Lanes> residuals, Random& random) {
  Layer& visible = network.layers[0];
  LaneRandom lanes(Random(random.bits()));
  const size_t blocks = network.blocks();
  for (size_t pixel = 0; pixel < visible.width(); ++pixel) {
    const float root = std::sqrt(visible.precision[pixel]);
    for (size_t at = pixel * blocks; at < (pixel + 1) * blocks; ++at) {
      if (!network.clipped[at].any()) continue;
      const Lanes side = network.clipped[at].side();
      const Lanes bound = (kClip - side * (visible.z[at] - residuals[at])) * root;
      const Lanes x = side * residuals[at] * root;
      const Lanes change = side * (stepAbove(x, bound, kOvershoot, lanes) - x) / root;
      residuals[at] += change;
      visible.z[at] += change;
    }
  }
}

void drawClipped(Network& network, Random& random) {
  // Each try succeeds more than half of the time.
  constexpr int kMostTries = 40;
  Layer& visible = network.layers[0];
  LaneRandom lanes(Random(random.bits()));
  const size_t blocks = network.blocks();
  for (size_t pixel = 0; pixel < visible.width(); ++pixel) {
    const float root = std::sqrt(visible.precision[pixel]);
    const LaneArray means = network.activations(0, pixel);
    for (size_t block = 0, at = pixel * blocks; block < blocks; ++block, ++at) {
      const Lanes side = network.clipped[at].side();
      const Lanes bound = (kClip - side * means[block]) * root;
      Lanes x = bound;
      for (int i = 0; i < kMostTries && bitsOf((side != 0) & (x == bound)) != 0; ++i)
        x = stepAbove(x, bound, 0, lanes);
      visible.z[at] = simd::select(side != 0, means[block] + side * x / root, visible.z[at]);
    }
  }
}

}  // namespace espalier::cibp
