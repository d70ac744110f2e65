#include "runs/network_run.hpp"

#include "cibp/images.hpp"
#include "cibp/moves.hpp"
#include "core/streams.hpp"

namespace espalier {
namespace {

constexpr size_t kSamples = 8;
constexpr size_t kWidestStart = 80;
constexpr size_t kSeededLayers = 3;

}  // namespace

NetworkRun::NetworkRun(std::span<const float> images, size_t pixels, size_t sweeps, uint64_t seed)
    : network_(cibp::visibleNetwork(images, pixels, seed)), sweeps_(sweeps), seed_(seed) {}

Task<> NetworkRun::run(Work& work, std::function<void()> between) {
  for (size_t sweep = trace_.size(); sweep < sweeps_; ++sweep) {
    if (sweep > 0) between();
    // A layer's units must settle on features before what they have in common can be seen.
    for (size_t layer = 0; layer < kSeededLayers; ++layer) {
      const size_t width = network_.layers[layer].width();
      const size_t count =
          std::min({network_.images / 4, width / (layer == 0 ? 2 : 3), kWidestStart});
      if (sweep != layer * sweeps_ / 8 || count == 0) continue;
      const Random start(seed_, {kNetworkStart, layer});
      co_await cibp::seedParents(network_, layer, count, start, work);
    }
    Random random(seed_, {kNetworkSweep, sweep});
    const double likelihood = co_await cibp::sweep(network_, random, work);

    Point point{static_cast<float>(
                    likelihood / static_cast<double>(network_.images * network_.layers[0].width())),
                0,
                static_cast<float>(network_.depth() - 1),
                {}};
    for (const cibp::Layer& layer : network_.layers) {
      for (const std::vector<float>& weights : layer.down)
        point.edges += static_cast<float>(cibp::childCount(weights));
    }
    for (size_t l = 0; l < point.widths.size(); ++l)
      point.widths[l] = static_cast<float>(network_.layers[l + 1].width());
    trace_.push_back(point);
    if ((sweep + 1) * kSamples / sweeps_ > sweep * kSamples / sweeps_)
      samples_.emplace_back(network_).resize(0);
    work.report(static_cast<double>(sweep + 1) / static_cast<double>(sweeps_));
  }
  co_return Done{};
}

}  // namespace espalier
