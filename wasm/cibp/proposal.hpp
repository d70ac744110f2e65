#pragma once

#include <span>
#include <vector>

#include "core/lanes.hpp"

namespace espalier::cibp {

/// Proposes a new parent's children and their correlations with it, its loadings, from the layer's
/// residuals. These are by child and then block.
class Proposal {
 public:
  /// It looks for the children whose residuals go with those of one of them, the anchor.
  Proposal(std::span<const Lanes> residuals, size_t images, size_t anchor, Random& random);

  /// 0 for a unit that is not to be a child.
  [[nodiscard]] std::vector<double> draw(Random& random) const;
  [[nodiscard]] double logDensity(std::span<const double> loadings) const;

 private:
  [[nodiscard]] double expected(size_t child, double lead) const;
  [[nodiscard]] double precision(double lead) const { return 4 + images_ * lead * lead / 2; }

  /// Its loading, the lead, is uniform, and the others follow from their correlations with it.
  size_t anchor_;
  double images_;
  std::vector<double> correlations_;
  std::vector<double> chances_;
};

inline double logNormal(double x, double precision) {
  return (std::log(precision / (2 * std::numbers::pi)) - precision * x * x) / 2;
}

}  // namespace espalier::cibp
