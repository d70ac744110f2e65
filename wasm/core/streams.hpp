#pragma once

#include <cstdint>

namespace espalier {

/// The first step of each random stream's path, so that no two uses of a seed share a stream.
enum Stream : uint8_t {
  kStructureSample,
  kIslandStarts,
  kInitialWeights,
  kEpochOrder,
  kNegativePhase,
  kAnnealing,
  kModeSearch,
  kDescent,
  kBootstrap,
  kNetworkStart,
  kNetworkSweep,
  kNetworkCompletion,
  kNetworkFantasy,
  kShuffledTokens = 64,
  kSpectrumStart,
  kThemeStarts,
  kNeighbourTrees,
  kThinning,
};

}  // namespace espalier
