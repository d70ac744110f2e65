#pragma once

#include <span>
#include <vector>

#include "core/lanes.hpp"
#include "hlta/table.hpp"

/// Progressive EM: the few free tables of a model over three or four variables, fitted on their
/// pattern counts. Each lane is one random start, and the likeliest wins.
namespace espalier::hlta {

/// A latent Y with its two anchors a and b, which are the two lowest bits of a pattern.
struct Anchored {
  double prior;
  Table a;
  Table b;
};

struct Triple {
  Anchored y;
  Table third;
};

/// A latent Z below Y, with children w and x.
struct Branch {
  Table z;
  Table w;
  Table x;
};

/// Y over a, b and a third variable, all free.
Triple fitTriple(std::span<const float> patterns, LaneRandom& random);

/// P(x | Y), from patterns of a, b, x.
Table fitChild(const Anchored& y, std::span<const float> patterns, LaneRandom& random);

/// From patterns of a, b, w, x.
Branch fitBranch(const Anchored& y, std::span<const float> patterns, LaneRandom& random);

/// P(Z | Y) for two islands, from patterns of their four anchors.
Table fitBridge(const Anchored& y, const Anchored& z, std::span<const float> patterns);

}  // namespace espalier::hlta
