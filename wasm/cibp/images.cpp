#include "cibp/images.hpp"

#include "cibp/columns.hpp"
#include "core/streams.hpp"

namespace espalier::cibp {
namespace {

template <class Value>
std::vector<float> render(const Network& network, const Value& value) {
  const size_t pixels = network.layers[0].width();
  std::vector<float> out(network.images * pixels, 0);
  for (size_t pixel = 0; pixel < pixels; ++pixel) addPixel(network, pixel, value, out);
  return out;
}

std::vector<float> render(const Network& network) {
  return render(network, [](Lanes z, size_t) { return toPixel(z); });
}

}  // namespace

void show(Network& network, std::span<const float> images) {
  const size_t pixels = network.layers[0].width();
  network.resize(images.size() / pixels);
  for (size_t block = 0; block < network.blocks(); ++block) {
    for (size_t pixel = 0; pixel < pixels; ++pixel) {
      Lanes values{};
      for (size_t lane = 0; lane < kLanes && block * kLanes + lane < network.images; ++lane)
        values[lane] = images[(block * kLanes + lane) * pixels + pixel];
      network.setValue(0, pixel, block, fromPixel(values));
    }
  }
}

void markClipped(Network& network, std::span<const uint8_t> hidden) {
  // Well under a grey level, and over the rounding of black and white.
  constexpr float kEdge = kClip - 1e-5F;
  const LaneArray& z = network.layers[0].z;
  network.clipped.resize(z.size());
  for (size_t at = 0; at < z.size(); ++at) {
    if (!hidden.empty() && hidden[at / network.blocks()] != 0) continue;
    network.clipped[at] = {static_cast<uint8_t>(bitsOf(z[at] < -kEdge)),
                           static_cast<uint8_t>(bitsOf(z[at] > kEdge))};
  }
}

std::vector<float> observe(Network network, size_t count, Random source) {
  network.resize(count);
  LaneRandom random(source);
  network.drawHidden(random);
  return render(network, [&](Lanes z, size_t pixel) {
    return toPixel(z + random.normal() / std::sqrt(network.layers[0].precision[pixel]));
  });
}

std::vector<float> fantasize(Network network, size_t count, uint64_t seed) {
  network.resize(count);
  LaneRandom random(Random(seed, {kNetworkFantasy}));
  network.drawHidden(random);
  return render(network);
}

std::vector<float> turnUnit(Network network, const Turn& turn) {
  constexpr size_t kDraws = 64;
  // Levels of ±1 are this many deviations of the unit's z from its mean.
  constexpr float kReach = 2.5F;
  network.resize(kDraws);
  LaneRandom random(Random(0, {kNetworkFantasy}));
  network.drawHidden(random);
  LaneArray z(network.z(turn.layer, turn.unit).begin(), network.z(turn.layer, turn.unit).end());
  const float middle = centre(z, kDraws);
  const float reach = kReach * std::sqrt(dot(z, z) / kDraws);

  const size_t pixels = network.layers[0].width();
  std::vector<float> out;
  for (const float level : turn.levels) {
    for (size_t block = 0; block < network.blocks(); ++block)
      network.setValue(turn.layer, turn.unit, block, splat(middle + level * reach));
    LaneRandom same = random;
    network.drawHidden(same, turn.layer);
    const std::vector<float> images = render(network);
    const size_t mean = out.size();
    out.resize(mean + pixels);
    for (size_t first = 0; first < images.size(); first += pixels) {
      for (size_t pixel = 0; pixel < pixels; ++pixel)
        out[mean + pixel] += images[first + pixel] / kDraws;
    }
    std::copy_n(images.begin(), std::min(turn.examples, kDraws) * pixels, std::back_inserter(out));
  }
  return out;
}

}  // namespace espalier::cibp
