#include "cibp/proposal.hpp"

#include <limits>

#include "cibp/columns.hpp"

namespace espalier::cibp {

Proposal::Proposal(std::span<const Lanes> residuals, size_t images, size_t anchor, Random& random)
    : anchor_(anchor), images_(static_cast<double>(images)) {
  const size_t blocks = blocksOf(images);
  const auto own = residuals.subspan(anchor * blocks, blocks);
  const double square = dot(own, own);
  double strongest = 0;
  for (size_t i = 0; i < residuals.size() / blocks; ++i) {
    const auto other = residuals.subspan(i * blocks, blocks);
    correlations_.push_back(dot(own, other) / std::sqrt(square * dot(other, other) + 1e-30));
    if (i != anchor) strongest = std::max(strongest, std::abs(correlations_[i]));
  }
  // Taking only the anchor's closest gives a local unit, and leaves the rest to the layer above.
  const double least = strongest * random.uniform();
  for (const double r : correlations_) {
    const double evidence = std::abs(r) < least ? 0 : std::min(images_ * r * r / 2, 30.0);
    const double odds = 0.3 * std::exp(evidence) / static_cast<double>(correlations_.size());
    // Never certain, so that a unit that lacks the edge can still die.
    chances_.push_back(0.98 * odds / (1 + odds));
  }
}

double Proposal::expected(size_t child, double lead) const {
  return std::atanh(std::clamp(correlations_[child] / lead, -0.9, 0.9));
}

std::vector<double> Proposal::draw(Random& random) const {
  std::vector<double> loadings(chances_.size(), 0);
  const double lead = loadings[anchor_] = 2 * random.uniform() - 1;
  for (size_t i = 0; i < loadings.size(); ++i) {
    if (i != anchor_ && random.uniform() < chances_[i])
      loadings[i] = std::tanh(expected(i, lead) + random.normal() / std::sqrt(precision(lead)));
  }
  return loadings;
}

double Proposal::logDensity(std::span<const double> loadings) const {
  if (std::ranges::any_of(loadings, [](double x) { return !(std::abs(x) < 1); }))
    return -std::numeric_limits<double>::infinity();
  const double lead = loadings[anchor_];
  double sum = std::log(0.5);
  for (size_t i = 0; i < loadings.size(); ++i) {
    if (i == anchor_) continue;
    const double x = loadings[i];
    sum += x == 0 ? std::log1p(-chances_[i])
                  : std::log(chances_[i] / (1 - x * x)) +
                        logNormal(std::atanh(x) - expected(i, lead), precision(lead));
  }
  return sum;
}

}  // namespace espalier::cibp
