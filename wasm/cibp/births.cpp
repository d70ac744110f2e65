#include "cibp/columns.hpp"
#include "cibp/lattice.hpp"
#include "cibp/moves.hpp"
#include "cibp/prior.hpp"
#include "cibp/proposal.hpp"

// A birth keeps each child's mean and variance: the newcomer takes over a share of the child's
// noise. Its values are summed out, so that only the correlations that it brings are judged.
namespace espalier::cibp {
namespace {

/// The share of newcomers that are given no parents. The rest draw their ancestry from the prior,
/// without which a unit that has parents could not die.
constexpr double kOrphans = 0.5;

/// The unit that is to be born or to die, as its parents alone would have it.
struct Candidate {
  Candidate(const Network& network, size_t layer, size_t index)
      : unit(index),
        means(network.activations(layer, unit)),
        deviation(1 / std::sqrt(network.layers[layer].precision[unit])) {
    Lanes sum{};
    Lanes squares{};
    for (size_t block = 0; block < means.size(); ++block) {
      means[block] *= network.real(block);
      // The means of a Gaussian's eight equal parts.
      for (const float x : {-1.65F, -0.9F, -0.49F, -0.16F, 0.16F, 0.49F, 0.9F, 1.65F}) {
        const Lanes u = squash(means[block] + deviation * x) * network.real(block);
        sum += u;
        squares += u * u;
      }
    }
    const auto count = static_cast<float>(8 * network.images);
    centre = simd::sum(sum) / count;
    variance = std::max(simd::sum(squares) / count - centre * centre, 0.01F);
  }

  size_t unit;
  LaneArray means;
  float deviation;
  /// Of its u.
  float centre;
  float variance;
};

/// A child of the candidate. Its bias and variance are those that it has without that parent.
struct Child {
  size_t unit;
  double weight;
  double bias;
  double variance;
};

/// Deaths are offered most to units with few children, which are the likeliest to accept.
double frailty(size_t children) {
  return 1 / static_cast<double>(children * children);
}

/// ln(prior / proposal) of a unit's ancestry.
double ancestryOdds(const Network& network, size_t layer, size_t unit) {
  const Hyper& hyper = network.layers[layer].hyper;
  const double crowd = hyper.beta + static_cast<double>(network.layers[layer].width() - 1);
  double alone = std::exp(-hyper.alpha * hyper.beta / crowd);
  for (const std::vector<float>& dish : network.layers[layer + 1].down) {
    if (dish[unit] != 0) return -std::log(1 - kOrphans);
    alone *= 1 - static_cast<double>(childCount(dish)) / crowd;
  }
  return -std::log(1 - kOrphans + kOrphans / alone);
}

/// The two states between which a birth and a death move. The residuals are the smaller one's.
struct Jump {
  [[nodiscard]] double narrowed(const Child& child) const {
    return child.variance - child.weight * child.weight * candidate.variance;
  }
  [[nodiscard]] std::span<Lanes> residual(const Child& child) const {
    return residuals.subspan(child.unit * network.blocks(), network.blocks());
  }
  /// The weight of a loading of 1, which would explain all of the child's residual.
  [[nodiscard]] double scale(const Child& child) const {
    const double seen = dot(residual(child), residual(child)) / static_cast<double>(network.images);
    return std::sqrt(std::min(child.variance, seen) / candidate.variance);
  }

  [[nodiscard]] Lattice::Integrand integrand() const {
    Lattice::Integrand of{candidate.means, candidate.deviation, candidate.centre,
                          LaneArray(network.blocks()), 0};
    std::vector<Term> terms;
    for (const Child& child : children) {
      terms.push_back({residual(child).data(), static_cast<float>(child.weight / narrowed(child))});
      of.stiffness += static_cast<float>(child.weight) * terms.back().weight;
    }
    addTerms(terms, of.pull);
    return of;
  }

  /// The logarithm of the birth's Metropolis-Hastings ratio.
  [[nodiscard]] double logRatio(const Proposal& proposal, const Lattice& lattice) const {
    const Layer& own = network.layers[layer];
    const Layer& above = network.layers[layer + 1];
    const Hyper& hyper = own.hyper;
    const auto width = static_cast<double>(own.width());
    const auto count = static_cast<double>(children.size());
    // The buffet's rate of dishes that have exactly these customers.
    double sum = std::log(hyper.alpha * hyper.beta) + std::lgamma(count) +
                 std::lgamma(width - count + hyper.beta) - std::lgamma(width + hyper.beta);
    std::vector<double> loadings(own.width(), 0);
    const double power = static_cast<double>(network.images) / 2 + network.prior(layer).noiseShape;
    for (const Child& child : children) {
      const double scale = this->scale(child);
      loadings[child.unit] = child.weight / scale;
      sum += logNormal(child.weight, hyper.weightPrecision) + std::log(scale) +
             logNormal(child.bias - child.weight * candidate.centre, hyper.biasPrecision) -
             logNormal(child.bias, hyper.biasPrecision);
      // The variance's inverse gamma prior, and the likelihood but for the lattice's part.
      sum += (power + 1) * std::log(child.variance / narrowed(child)) -
             (hyper.noiseRate +
              (dot(residual(child), residual(child)) + network.blurOf(layer, child.unit)) / 2) *
                 (1 / narrowed(child) - 1 / child.variance);
    }
    double frailties = frailty(children.size());
    for (size_t k = 0; k < above.width(); ++k) {
      if (k != candidate.unit) frailties += frailty(childCount(above.down[k]));
    }
    // A birth picks its anchor from the layer; a death picks the unit, and then one of its
    // children.
    sum += std::log(frailty(children.size()) / frailties * width / count);
    return sum + ancestryOdds(network, layer + 1, candidate.unit) + lattice.logIntegral(network) -
           proposal.logDensity(loadings);
  }

  /// Adds what the candidate gives its children to their residuals, `sign` times.
  void shiftResiduals(float sign) const {
    const std::span<const Lanes> u = network.u(layer + 1, candidate.unit);
    LaneArray centred(u.size());
    for (size_t block = 0; block < u.size(); ++block)
      centred[block] = u[block] - candidate.centre * network.real(block);
    for (const Child& child : children) {
      const Term term{centred.data(), sign * static_cast<float>(child.weight)};
      addTerms({&term, 1}, residual(child));
    }
  }

  const Network& network;
  size_t layer;
  std::span<Lanes> residuals;
  Candidate candidate;
  std::vector<Child> children;
};

void birth(Network& network, size_t layer, std::span<Lanes> residuals, Random& random) {
  Layer& own = network.layers[layer];
  Layer& above = network.layers[layer + 1];
  const size_t unit = above.width();
  if (layer + 1 == kMostDepth || unit >= network.widest) return;
  if (random.uniform() < kOrphans) {
    addOrphan(network, layer + 1, random);
  } else if (!addCustomer(network, layer + 1, random)) {
    return network.remove(layer + 1, unit);
  }
  Jump jump{network, layer, residuals, Candidate(network, layer + 1, unit)};
  const Proposal proposal(residuals, network.images,
                          random.below(static_cast<uint32_t>(own.width())), random);
  const std::vector<double> loadings = proposal.draw(random);
  for (size_t i = 0; i < own.width(); ++i) {
    if (loadings[i] == 0) continue;
    Child& child = jump.children.emplace_back(Child{i, 0, own.bias[i], 1.0 / own.precision[i]});
    child.weight = loadings[i] * jump.scale(child);
  }
  LaneRandom lanes(Random(random.bits()));
  const Lattice lattice(jump.integrand(), lanes);
  if (!(std::log(random.uniform()) < jump.logRatio(proposal, lattice)))
    return network.remove(layer + 1, unit);

  for (size_t block = 0; block < network.blocks(); ++block)
    network.setValue(layer + 1, unit, block, lattice.draw(block, lanes));
  for (const Child& child : jump.children) {
    above.down[unit][child.unit] = asEdge(child.weight);
    own.bias[child.unit] = static_cast<float>(child.bias - child.weight * jump.candidate.centre);
    own.precision[child.unit] = static_cast<float>(1 / jump.narrowed(child));
  }
  jump.shiftResiduals(-1);
}

void death(Network& network, size_t layer, std::span<Lanes> residuals, Random& random) {
  Layer& own = network.layers[layer];
  const Layer& above = network.layers[layer + 1];
  if (above.width() == 0) return;
  size_t unit = 0;
  double frailties = 0;
  for (size_t k = 0; k < above.width(); ++k) {
    const double share = frailty(childCount(above.down[k]));
    frailties += share;
    if (random.uniform() * frailties < share) unit = k;
  }
  Jump jump{network, layer, residuals, Candidate(network, layer + 1, unit)};
  for (size_t i = 0; i < own.width(); ++i) {
    const double weight = above.down[unit][i];
    if (weight == 0) continue;
    jump.children.push_back({i, weight, own.bias[i] + weight * jump.candidate.centre,
                             1.0 / own.precision[i] + weight * weight * jump.candidate.variance});
  }
  jump.shiftResiduals(1);
  const Child& anchor = jump.children[random.below(static_cast<uint32_t>(jump.children.size()))];
  const Proposal proposal(residuals, network.images, anchor.unit, random);
  const Lattice lattice(jump.integrand(), network.z(layer + 1, unit));
  if (!(std::log(random.uniform()) < -jump.logRatio(proposal, lattice)))
    return jump.shiftResiduals(-1);

  for (const Child& child : jump.children) {
    own.bias[child.unit] = static_cast<float>(child.bias);
    own.precision[child.unit] = static_cast<float>(1 / child.variance);
  }
  network.remove(layer + 1, unit);
}

}  // namespace

void birthOrDeath(Network& network, size_t layer, std::span<Lanes> residuals, Random& random) {
  (random.uniform() < 0.5 ? birth : death)(network, layer, residuals, random);
}

}  // namespace espalier::cibp
