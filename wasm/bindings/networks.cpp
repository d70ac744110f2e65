#include "bindings/stepped.hpp"
#include "cibp/images.hpp"
#include "cibp/prior.hpp"
#include "runs/network_run.hpp"

// The other side of this file is web/engine/network.ts.
namespace espalier::bindings {
namespace {

using cibp::Layer;
using cibp::Network;

val toVal(const Network& network) {
  return listOf(std::span(network.layers).first(network.depth()), [](const Layer& layer) {
    std::vector<float> weights;
    for (const std::vector<float>& unit : layer.down)
      weights.insert(weights.end(), unit.begin(), unit.end());
    return objectOf("bias", toArray(layer.bias), "precision", toArray(layer.precision), "weights",
                    toArray(weights), "alpha", layer.hyper.alpha, "beta", layer.hyper.beta);
  });
}

Network networkFrom(const val& layers) {
  const auto require = [](bool holds) {
    if (!holds) throw std::invalid_argument("The network's sizes are damaged.");
  };
  Network network;
  network.layers.resize(cibp::kMostDepth + 1);
  const auto depth = layers["length"].as<size_t>();
  require(depth > 0 && depth <= cibp::kMostDepth);
  for (size_t l = 0, below = 0; l < depth; below = network.layers[l++].width()) {
    Layer& layer = network.layers[l];
    layer.bias = toVector<float>(layers[l]["bias"]);
    layer.precision = toVector<float>(layers[l]["precision"]);
    const auto weights = toVector<float>(layers[l]["weights"]);
    require(layer.width() > 0 && layer.precision.size() == layer.width() &&
            weights.size() == below * layer.width());
    for (size_t at = 0; at < weights.size(); at += below) {
      const std::span<const float> unit = std::span(weights).subspan(at, below);
      layer.down.emplace_back(unit.begin(), unit.end());
    }
  }
  return network;
}

val samplePrior(size_t visible, double alpha, double beta, uint32_t seed) {
  Random random(seed);
  Network network(0, {}, {}, random);
  for (Layer& layer : network.layers) layer.hyper = {.alpha = alpha, .beta = beta};
  bool whole = true;
  for (size_t unit = 0; unit < visible; ++unit)
    whole = cibp::addCustomer(network, 0, random) && whole;
  return objectOf("layers", toVal(network), "whole", whole);
}

val fantasize(const val& layers, size_t count, uint32_t seed) {
  return toArray(cibp::fantasize(networkFrom(layers), count, seed));
}

struct ChainRun {
  ChainRun(const val& images, size_t pixels, size_t sweeps, uint32_t seed, const val& resume)
      : chain(toVector<float>(images), pixels, sweeps, seed) {
    if (const auto bytes = toVector<uint8_t>(resume); !bytes.empty()) Archive{bytes}(chain);
    stepped.start(chain.run(stepped.work(), [this] {
      if (!std::exchange(wanted, false)) return;
      Archive bytes;
      bytes(chain);
      checkpoint = std::move(bytes).bytes();
    }));
  }

  [[nodiscard]] val trace() const {
    return listOf(chain.trace(), [](const NetworkRun::Point& p) {
      const auto widths = listOf(p.widths, [](float width) { return val(width); });
      return objectOf("likelihood", p.likelihood, "edges", p.edges, "depth", p.depth, "widths",
                      widths);
    });
  }

  NetworkRun chain;
  std::vector<uint8_t> checkpoint;
  bool wanted = false;
  Stepped<Done> stepped;
};

struct CompleteRun {
  CompleteRun(const val& samples, const val& pixels, const val& mask, uint32_t seed)
      : images(toVector<float>(pixels)), hidden(toVector<uint8_t>(mask)) {
    for (size_t i = 0; i < samples["length"].as<size_t>(); ++i) {
      if (networks.emplace_back(networkFrom(samples[i])).layers[0].width() != hidden.size() ||
          images.size() % hidden.size() != 0) {
        throw std::invalid_argument("The images do not have the network's size.");
      }
    }
    stepped.start(cibp::complete(networks, images, hidden, seed, stepped.work()));
  }

  std::vector<Network> networks;
  std::vector<float> images;
  std::vector<uint8_t> hidden;
  Stepped<std::vector<float>> stepped;
};

}  // namespace

EMSCRIPTEN_BINDINGS(networks) {
  emscripten::function("samplePrior", &samplePrior);
  emscripten::function("fantasize", &fantasize);
  declareRun<ChainRun>("ChainRun")
      .constructor<val, size_t, size_t, uint32_t, val>()
      .function("trace", &ChainRun::trace)
      .function(
          "network", +[](ChainRun& run) { return toVal(run.chain.network()); })
      .function(
          "samples", +[](ChainRun& run) { return listOf(run.chain.samples(), toVal); })
      .function(
          "requestCheckpoint", +[](ChainRun& run) { run.wanted = true; })
      .function(
          "takeCheckpoint",
          +[](ChainRun& run) { return toArray(std::exchange(run.checkpoint, {})); });
  declareRun<CompleteRun>("CompleteRun")
      .constructor<val, val, val, uint32_t>()
      .function("result", +[](CompleteRun& run) { return toArray(run.stepped.result()); });
}

}  // namespace espalier::bindings
