#pragma once

#include <span>
#include <vector>

#include "cibp/network.hpp"
#include "core/work.hpp"

namespace espalier::cibp {

enum class Start : uint8_t { kEmpty, kWide };

/// What every chain of a run has in common. The first half of the sweeps is warm-up.
struct Plan {
  [[nodiscard]] size_t count() const { return images.size() / pixels; }
  [[nodiscard]] size_t warmUp() const { return sweeps / 2; }

  std::vector<float> images;
  size_t pixels;
  size_t sweeps;
  /// The most units in a hidden layer.
  size_t widest;
  /// Networks that each chain keeps, from after the warm-up.
  size_t kept;
  uint64_t seed;
};

/// One chain, from its start through its warm-up to the samples that it keeps.
class Chain {
 public:
  struct Point {
    void archive(Archive& bytes) { bytes(sweep, likelihood, edges, widths); }

    uint32_t sweep;
    /// In nats a pixel.
    float likelihood;
    uint32_t edges;
    /// Of the hidden layers.
    std::vector<uint32_t> widths;
  };

  Chain(uint32_t index, Start start) : index_(index), start_(start) {}

  /// Sweeps until `until` are done.
  Task<> advance(const Plan& plan, size_t until, Work& work);

  [[nodiscard]] size_t done() const { return done_; }
  [[nodiscard]] const Network& network() const { return network_; }
  /// Without their values.
  [[nodiscard]] const std::vector<Network>& samples() const { return samples_; }
  [[nodiscard]] const std::vector<Point>& trace() const { return trace_; }

  void archive(Archive& bytes) { bytes(done_, network_, samples_, trace_); }

 private:
  Task<> begin(const Plan& plan, Work& work);
  Task<> grow(const Plan& plan, size_t count, Work& work);
  void record(const Plan& plan, double likelihood);

  uint32_t index_;
  Start start_;
  uint32_t done_ = 0;
  Network network_;
  std::vector<Network> samples_;
  std::vector<Point> trace_;
};

}  // namespace espalier::cibp
