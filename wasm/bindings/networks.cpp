#include "bindings/stepped.hpp"
#include "cibp/completion.hpp"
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

val turnUnit(const val& layers, const val& turn) {
  Network network = networkFrom(layers);
  const auto layer = turn["layer"].as<size_t>();
  const auto unit = turn["unit"].as<size_t>();
  if (layer == 0 || layer >= network.depth() || unit >= network.layers[layer].width())
    throw std::invalid_argument("The network has no such hidden unit.");
  return toArray(cibp::turnUnit(std::move(network), {layer, unit, toVector<float>(turn["levels"]),
                                                     turn["examples"].as<size_t>()}));
}

cibp::Plan planFrom(const val& plan) {
  return {.images = toVector<float>(plan["images"]),
          .pixels = plan["pixels"].as<size_t>(),
          .sweeps = plan["sweeps"].as<size_t>(),
          .widest = plan["widest"].as<size_t>(),
          .kept = plan["kept"].as<size_t>(),
          .seed = plan["seed"].as<uint32_t>()};
}

std::vector<cibp::Start> startsFrom(const val& names) {
  std::vector<cibp::Start> starts;
  for (const std::string& name : emscripten::vecFromJSArray<std::string>(names))
    starts.push_back(name == "wide" ? cibp::Start::kWide : cibp::Start::kEmpty);
  return starts;
}

val traceOf(const cibp::Chain& chain) {
  return listOf(chain.trace(), [](const cibp::Chain::Point& p) {
    const auto widths = listOf(p.widths, [](uint32_t width) { return val(width); });
    return objectOf("sweep", p.sweep, "likelihood", p.likelihood, "edges", p.edges, "depth",
                    p.widths.size(), "widths", widths);
  });
}

struct ChainRun {
  ChainRun(const val& plan, const val& resume) : run(planFrom(plan), startsFrom(plan["starts"])) {
    if (const auto bytes = toVector<uint8_t>(resume); !bytes.empty()) Archive{bytes}(run);
    stepped.start(run.run(stepped.work(), [this] {
      if (!std::exchange(wanted, false)) return;
      Archive bytes;
      bytes(run);
      checkpoint = std::move(bytes).bytes();
    }));
  }

  NetworkRun run;
  std::vector<uint8_t> checkpoint;
  bool wanted = false;
  Stepped<Done> stepped;
};

struct CompleteRun {
  CompleteRun(const val& samples, const val& pixels, const val& mask, bool clips, uint32_t seed)
      : images(toVector<float>(pixels)), hidden(toVector<uint8_t>(mask)) {
    for (size_t i = 0; i < samples["length"].as<size_t>(); ++i) {
      if (networks.emplace_back(networkFrom(samples[i])).layers[0].width() != hidden.size() ||
          images.size() % hidden.size() != 0) {
        throw std::invalid_argument("The images do not have the network's size.");
      }
    }
    stepped.start(cibp::complete({networks, images, hidden, clips, seed}, stepped.work()));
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
  emscripten::function("turnUnit", &turnUnit);
  declareRun<ChainRun>("ChainRun")
      .constructor<val, val>()
      .function(
          "traces", +[](ChainRun& own) { return listOf(own.run.chains(), traceOf); })
      .function(
          "network",
          +[](ChainRun& own, size_t chain) {
            return toVal(own.run.chains().at(chain).network().withoutIdleUnits());
          })
      .function(
          "samples",
          +[](ChainRun& own, size_t chain) {
            return listOf(own.run.chains().at(chain).samples(), toVal);
          })
      .function(
          "requestCheckpoint", +[](ChainRun& run) { run.wanted = true; })
      .function(
          "takeCheckpoint",
          +[](ChainRun& run) { return toArray(std::exchange(run.checkpoint, {})); });
  declareRun<CompleteRun>("CompleteRun")
      .constructor<val, val, val, bool, uint32_t>()
      .function("result", +[](CompleteRun& run) { return toArray(run.stepped.result()); });
}

}  // namespace espalier::bindings
