#pragma once

#include <functional>

#include "cibp/network.hpp"
#include "core/work.hpp"

namespace espalier {

/// A chain over belief networks for a set of images, and the samples kept from it.
class NetworkRun {
 public:
  /// One sweep's log-likelihood a pixel, edges, depth and first hidden widths.
  struct Point {
    float likelihood;
    float edges;
    float depth;
    std::array<float, 5> widths;
  };

  NetworkRun(std::span<const float> images, size_t pixels, size_t sweeps, uint64_t seed);

  /// `between` is called before each sweep, when the state is whole and `archive` may be called.
  Task<> run(Work& work, std::function<void()> between);

  [[nodiscard]] const cibp::Network& network() const { return network_; }
  /// Without their values. Spread over the whole run, since their average predicts best.
  [[nodiscard]] const std::vector<cibp::Network>& samples() const { return samples_; }
  [[nodiscard]] const std::vector<Point>& trace() const { return trace_; }

  void archive(Archive& bytes) { bytes(network_, samples_, trace_); }

 private:
  cibp::Network network_;
  std::vector<cibp::Network> samples_;
  std::vector<Point> trace_;
  size_t sweeps_;
  uint64_t seed_;
};

}  // namespace espalier
