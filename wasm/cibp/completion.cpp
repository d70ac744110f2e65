#include "cibp/completion.hpp"

#include "cibp/coupling.hpp"
#include "cibp/images.hpp"
#include "cibp/moves.hpp"
#include "core/streams.hpp"

namespace espalier::cibp {
namespace {

/// With more pixels shown than this, fantasies seldom come near an image, and sampling does better.
constexpr size_t kMostForFantasies = 512;
/// Neighbouring pixels err together, so that all that are shown count as only this many. With more,
/// sampling reads too much into detail; with fewer, it falls back on the mean image.
constexpr float kIndependentPixels = 700;
/// A pixel's noise holds the blur, and structure that the network missed, so fantasies get only
/// this share of its variance. With more the plane is too flat; with less it reads too much into
/// detail.
constexpr float kFantasyNoise = 0.5F;
constexpr size_t kCompletedAtOnce = 256;
constexpr int kBurnIn = 40;
constexpr int kSampling = 60;
/// Rounds between draws of the clipped pixels.
constexpr int kClipEvery = 10;

Task<> sampleWith(Network network, Completion task, Random random, std::span<float> out,
                  Work& work) {
  // Version 1 networks keep their slower schedule, and so their results.
  const int passes = task.clips ? 3 : 10;
  const int every = task.clips ? 4 : 1;
  const std::vector<float> precision = network.layers[0].precision;
  show(network, task.images);
  if (task.clips) {
    markClipped(network, task.hidden);
    const float power = kIndependentPixels / static_cast<float>(task.pixels(false).size());
    for (float& value : network.layers[0].precision) value *= std::min(power, 1.F);
  }
  std::vector<Coupling> couplings;
  for (size_t layer = 0; layer + 1 < network.depth(); ++layer)
    couplings.emplace_back(network, layer, layer == 0 ? task.hidden : task.hidden.first(0),
                           work.pool());

  const float share = 1 / static_cast<float>(task.networks.size());
  const int samples = kSampling / every;
  // The mean over a pixel's own noise, by three-point Gauss-Hermite quadrature.
  const auto mean = [&](Lanes z, size_t pixel) {
    const float reach = std::sqrt(3 / precision[pixel]);
    return (4.F * toPixel(z) + toPixel(z - reach) + toPixel(z + reach)) *
           (share / 6 / static_cast<float>(samples));
  };
  for (int round = 0; round < kBurnIn + kSampling; ++round) {
    const bool redrawn = task.clips && round > 0 && round % kClipEvery == 0;
    if (redrawn) drawClipped(network, random);
    for (size_t layer = 0; layer < couplings.size(); ++layer) {
      if (layer > 0 || round == 0 || redrawn) couplings[layer].listen(network, work.pool());
      co_await couplings[layer].update(network, passes, random, work);
    }
    if (round >= kBurnIn && (round + 1) % every == 0) {
      work.pool().ranges(task.hidden.size(), 64, [&](size_t begin, size_t end, int) {
        for (size_t pixel = begin; pixel < end; ++pixel) {
          if (task.hidden[pixel] != 0) addPixel(network, pixel, mean, out);
        }
      });
    }
    co_await work.pause();
  }
  co_return Done{};
}

}  // namespace

std::vector<uint32_t> Completion::pixels(bool areHidden) const {
  std::vector<uint32_t> found;
  for (uint32_t pixel = 0; pixel < hidden.size(); ++pixel) {
    if ((hidden[pixel] != 0) == areHidden) found.push_back(pixel);
  }
  return found;
}

Task<std::vector<float>> complete(Completion task, Work& work) {
  if (!task.clips || task.pixels(false).size() > kMostForFantasies)
    co_return co_await completeBySampling(task, work);
  std::vector<Network> quieter(task.networks.begin(), task.networks.end());
  for (Network& network : quieter) {
    for (float& precision : network.layers[0].precision) precision /= kFantasyNoise;
  }
  task.networks = quieter;
  co_return co_await completeByFantasies(task, work);
}

Task<std::vector<float>> completeBySampling(Completion task, Work& work) {
  const std::span<const uint8_t> hidden = task.hidden;
  std::vector<float> out(task.images.begin(), task.images.end());
  for (size_t at = 0; at < out.size(); ++at) out[at] *= hidden[at % hidden.size()] != 0 ? 0 : 1;
  const std::vector<float> shown = out;
  const size_t stride = kCompletedAtOnce * hidden.size();
  const size_t count = task.networks.size();
  for (size_t first = 0; first < out.size(); first += stride) {
    const size_t size = std::min(stride, out.size() - first);
    task.images = std::span(shown).subspan(first, size);
    for (size_t n = 0; n < count; ++n) {
      const Random random(task.seed, {kNetworkCompletion, first, n});
      co_await sampleWith(task.networks[n], task, random, std::span(out).subspan(first, size),
                          work);
      const double part = static_cast<double>(n + 1) / static_cast<double>(count);
      work.report((static_cast<double>(first) + part * static_cast<double>(size)) /
                  static_cast<double>(out.size()));
    }
  }
  co_return out;
}

}  // namespace espalier::cibp
