#include "cibp/images.hpp"

#include "cibp/matrices.hpp"
#include "cibp/moves.hpp"
#include "core/streams.hpp"

namespace espalier::cibp {
namespace {

/// Pixels fill this much of a unit's range, so that black and white have a finite z.
constexpr float kSqueeze = 0.8F;
/// A pixel that never varies would get an infinite precision, and then overrule all the others.
constexpr float kDither = 0.1F;
constexpr int kPowerSteps = 6;
constexpr int kBurnIn = 40;
constexpr int kSamples = 60;
constexpr size_t kCompletedAtOnce = 256;

Lanes toPixel(Lanes z) {
  return simd::min(simd::max((squash(z) / kSqueeze + 1.F) / 2, Lanes{}), splat(1));
}

void show(Network& network, std::span<const float> images, LaneRandom* dither) {
  const size_t pixels = network.layers[0].width();
  for (size_t block = 0; block < network.blocks(); ++block) {
    for (size_t pixel = 0; pixel < pixels; ++pixel) {
      Lanes u{};
      for (size_t lane = 0; lane < kLanes && block * kLanes + lane < network.images; ++lane) {
        u[lane] = kSqueeze * (2 * images[(block * kLanes + lane) * pixels + pixel] - 1);
      }
      const Lanes noise = dither != nullptr ? kDither * dither->normal() : Lanes{};
      network.setValue(0, pixel, block, simd::log((1.F + u) / (1.F - u)) + noise);
    }
  }
}

void orthonormalize(MatrixXf& columns) {
  for (Index k = 0; k < columns.cols(); ++k) {
    for (Index j = 0; j < k; ++j)
      columns.col(k) -= columns.col(j).dot(columns.col(k)) * columns.col(j);
    columns.col(k).normalize();
  }
}

/// Adds each image's visible values, as `value` makes them from activation and unit, to `out`.
template <class Value>
void addPixels(const Network& network, size_t block, std::span<const uint8_t> wanted,
               const Value& value, std::span<float> out) {
  const size_t pixels = network.layers[0].width();
  for (size_t pixel = 0; pixel < pixels; ++pixel) {
    if (!wanted.empty() && wanted[pixel] == 0) continue;
    const Lanes values = value(network.activation(0, pixel, block), pixel);
    for (size_t lane = 0; lane < kLanes && block * kLanes + lane < network.images; ++lane) {
      out[(block * kLanes + lane) * pixels + pixel] += values[lane];
    }
  }
}

Task<> completeWith(Network network, std::span<const float> images, std::span<const uint8_t> hidden,
                    float share, Random random, std::span<float> out, Work& work) {
  network.resize(images.size() / hidden.size());
  show(network, images, nullptr);
  for (int round = 0; round < kBurnIn + kSamples; ++round) {
    for (size_t layer = 0; layer + 1 < network.depth(); ++layer) {
      co_await updateValues(network, layer, 10, layer == 0 ? hidden : hidden.first(0), random,
                            work);
    }
    if (round < kBurnIn) continue;
    // The mean over a pixel's own noise, by three-point Gauss-Hermite quadrature.
    const auto mean = [&](Lanes z, size_t pixel) {
      const float reach = std::sqrt(3 / network.layers[0].precision[pixel]);
      return (4.F * toPixel(z) + toPixel(z - reach) + toPixel(z + reach)) * (share / 6 / kSamples);
    };
    work.pool().each(network.blocks(),
                     [&](size_t block, int) { addPixels(network, block, hidden, mean, out); });
    co_await work.pause();
  }
  co_return Done{};
}

}  // namespace

Network visibleNetwork(std::span<const float> images, size_t pixels, uint64_t seed) {
  Random random(seed, {kNetworkStart});
  LaneRandom lanes(Random(random.bits()));
  // A pixel may well have dozens of parents, and far less noise than a hidden unit.
  Network network(images.size() / pixels, {.alpha = {1, 0.1}, .noiseRate = {1, 1}},
                  {.alpha = {1, 1}}, random);
  for (size_t pixel = 0; pixel < pixels; ++pixel) network.append(0, 0, 1);
  show(network, images, &lanes);
  network.layers[0].hyper.noiseRate = 0.1;
  return network;
}

Task<> seedParents(Network& network, size_t layer, size_t count, Random random, Work& work) {
  Layer& own = network.layers[layer];
  const auto images = static_cast<Index>(network.images);
  const auto width = static_cast<Index>(count);
  MatrixXf data = asMatrix(own.z, network.blocks()).topRows(images);
  const Eigen::RowVectorXf mean = data.colwise().mean();
  data.rowwise() -= mean;
  MatrixXf scores(images, width);
  for (float& score : scores.reshaped()) score = static_cast<float>(random.normal());
  MatrixXf loadings(data.cols(), width);
  for (int step = 0; step <= kPowerSteps; ++step) {
    orthonormalize(scores);
    for (Index k = 0; k < width; k += 8) {
      const Index some = std::min<Index>(8, width - k);
      loadings.middleCols(k, some).noalias() = data.transpose() * scores.middleCols(k, some);
      if (step < kPowerSteps)
        scores.middleCols(k, some).noalias() = data * loadings.middleCols(k, some);
      co_await work.pause();
    }
  }

  // A parent's z is its standard score, and its u about half of that.
  const float root = std::sqrt(static_cast<float>(images));
  for (Index k = 0; k < width; ++k) {
    const size_t unit = network.layers[layer + 1].width();
    network.append(layer + 1, 0, 1);
    for (Index i = 0; i < data.cols(); ++i) {
      network.layers[layer + 1].down[unit][i] = asEdge(2 * loadings(i, k) / root);
    }
    for (size_t block = 0; block < network.blocks(); ++block) {
      const size_t some = std::min<size_t>(kLanes, network.images - block * kLanes);
      network.setValue(layer + 1, unit, block,
                       loadSome(&scores(static_cast<Index>(block * kLanes), k), some) * root);
    }
  }
  for (Index i = 0; i < data.cols(); ++i) {
    own.bias[i] = mean[i];
    own.precision[i] = 1 / (data.col(i).squaredNorm() / static_cast<float>(images) + 1e-3F);
  }
  co_return Done{};
}

Task<std::vector<float>> complete(std::span<const Network> networks, std::span<const float> images,
                                  std::span<const uint8_t> hidden, uint64_t seed, Work& work) {
  std::vector<float> out(images.begin(), images.end());
  for (size_t at = 0; at < out.size(); ++at) out[at] *= hidden[at % hidden.size()] != 0 ? 0 : 1;
  const std::vector<float> shown = out;
  const size_t stride = kCompletedAtOnce * hidden.size();
  const float share = 1 / static_cast<float>(networks.size());
  for (size_t first = 0; first < out.size(); first += stride) {
    const size_t size = std::min(stride, out.size() - first);
    for (size_t n = 0; n < networks.size(); ++n) {
      const Random random(seed, {kNetworkCompletion, first, n});
      co_await completeWith(networks[n], std::span(shown).subspan(first, size), hidden, share,
                            random, std::span(out).subspan(first, size), work);
      work.report((static_cast<double>(first) + static_cast<double>(size * (n + 1)) * share) /
                  static_cast<double>(out.size()));
    }
  }
  co_return out;
}

std::vector<float> fantasize(Network network, size_t count, uint64_t seed) {
  network.resize(count);
  LaneRandom random(Random(seed, {kNetworkFantasy}));
  for (size_t layer = network.depth(); layer-- > 1;) {
    for (size_t unit = 0; unit < network.layers[layer].width(); ++unit)
      network.drawValues(layer, unit, random);
  }
  std::vector<float> out(count * network.layers[0].width(), 0);
  for (size_t block = 0; block < network.blocks(); ++block) {
    addPixels(network, block, {}, [](Lanes z, size_t) { return toPixel(z); }, out);
  }
  return out;
}

}  // namespace espalier::cibp
