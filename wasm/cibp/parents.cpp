#include "cibp/columns.hpp"
#include "cibp/moves.hpp"

namespace espalier::cibp {
namespace {

/// One parent in this many also tries values drawn afresh, which can jump between on and off but
/// undo the momentum that overshooting gives.
constexpr uint32_t kJumpTurns = 4;
/// Proposals of a new shape, for each parent and sweep.
constexpr int kReshapes = 2;

/// What a parent's children say of it: each image's likelihood is exp(pull u - stiffness u² / 2).
struct Evidence {
  [[nodiscard]] Lanes gain(size_t block, Lanes from, Lanes to) const {
    return (to - from) * (pull[block] - 0.5F * stiffness * (to + from));
  }

  LaneArray pull;
  float stiffness;
};

/// In terms of the weights that a parent had before it was reshaped, it acts as gain · u + offset.
struct Stretch {
  float gain = 1;
  float offset = 0;
};

void updateValues(Network& network, size_t layer, size_t unit, std::span<const Lanes> means,
                  const Evidence& evidence, bool jump, LaneRandom& random) {
  Layer& own = network.layers[layer];
  const float precision = own.precision[unit];
  const float stiffness = evidence.stiffness;
  const float deviation = 1 / std::sqrt(precision);
  for (size_t block = 0; block < means.size(); ++block) {
    Lanes& z = own.z[unit * means.size() + block];
    Lanes& u = own.u[unit * means.size() + block];
    const Lanes mean = means[block];
    const auto consider = [&](Lanes proposed, Lanes logRatio) {
      const Lanes other = squash(proposed);
      const LaneMask accepted =
          simd::log(random.uniform()) < logRatio + evidence.gain(block, u, other);
      z = simd::select(accepted, proposed, z);
      u = simd::select(accepted, other, u);
    };
    if (jump) consider(mean + deviation * random.normal(), Lanes{});

    // A Gaussian near the conditional, by a Gauss-Newton step from between the two factors' peaks.
    // It does not depend on z, so overshooting it is reversible.
    const Lanes peak = simd::min(
        simd::max(evidence.pull[block] / (stiffness + 1e-6F), splat(-0.95F)), splat(0.95F));
    const Lanes say = 0.25F * stiffness * (1.F - peak * peak) * (1.F - peak * peak);
    const Lanes guess = (precision * mean + say * unsquash(peak)) / (precision + say);
    const Lanes there = squash(guess);
    const Lanes slope = 0.5F * (1.F - there * there);
    const Lanes curvature = precision + stiffness * slope * slope;
    const Lanes middle =
        guess + (slope * (evidence.pull[block] - stiffness * there) - precision * (guess - mean)) /
                    curvature;
    const Lanes proposed =
        middle - kOvershoot * (z - middle) + kJitter * random.normal() / simd::sqrt(curvature);
    consider(proposed, 0.5F * (proposed - z) *
                           (curvature * (proposed + z - 2.F * middle) -
                            precision * (proposed + z - 2.F * mean)));
    z *= network.real(block);
    u *= network.real(block);
  }
}

/// A unit's z as bias + shift + parents · (what its parents add) + noise · (its own noise).
struct Shape {
  static Shape propose(float bias, size_t images, Random& random) {
    // How long a step the images allow differs from unit to unit, so try many lengths.
    const double reach = std::exp(2.5 * random.uniform()) / std::sqrt(static_cast<double>(images));
    const auto step = static_cast<float>(std::min(reach, 1.0) * random.normal());
    const float factor = std::exp(step);
    switch (random.below(4)) {
      case 0:
        return {(factor - 1) * bias, factor, factor, step};
      case 1:
        return {2 * step, 1, 1, 0};
      case 2:
        return {0, factor, 1, 0};
      default:
        return {0, 1, factor, 0};
    }
  }

  float shift;
  float parents;
  float noise;
  /// Of the bias.
  float logJacobian;
};

/// Moves a unit along its sigmoid, or widens or narrows the part that it uses, with all its values
/// at once. Its children's weights and biases make up for the change in its mean and spread, so
/// only the change of shape is judged: this is how a linear unit becomes a switch.
void reshape(Network& network, size_t layer, size_t unit, std::span<Lanes> means,
             const Evidence& evidence, Stretch& stretch, Random& random) {
  Layer& own = network.layers[layer];
  Layer& below = network.layers[layer - 1];
  const size_t blocks = network.blocks();
  const float bias = own.bias[unit];
  const Shape shape = Shape::propose(bias, network.images, random);
  const std::span<const Lanes> z = network.z(layer, unit);
  const std::span<const Lanes> u = network.u(layer, unit);
  const auto newMean = [&](size_t block) {
    return bias + shape.shift + shape.parents * (means[block] - bias);
  };
  const auto newZ = [&](size_t block) {
    return (newMean(block) + shape.noise * (z[block] - means[block])) * network.real(block);
  };
  LaneArray before(u.begin(), u.end());
  LaneArray after(blocks);
  for (size_t block = 0; block < blocks; ++block)
    after[block] = squash(newZ(block)) * network.real(block);
  const float oldCentre = centre(before, network.images);
  const float newCentre = centre(after, network.images);
  const float oldSpread = dot(before, before);
  const float newSpread = dot(after, after);
  if (std::min(oldSpread, newSpread) < 1e-6F * static_cast<float>(network.images)) return;
  const float gain = std::sqrt(oldSpread / newSpread);
  const float offset = oldCentre - gain * newCentre;

  Lanes fit{};
  for (size_t block = 0; block < blocks; ++block) {
    const Lanes from = stretch.gain * u[block] + stretch.offset;
    fit += evidence.gain(block, from, from + stretch.gain * (gain * after[block] - before[block]));
  }
  double logRatio = simd::sum(fit) + shape.logJacobian;
  const auto gaussian = [&](double precision, double from, double to) {
    logRatio -= precision * (to * to - from * from) / 2;
  };
  const float logGain = std::log(gain);
  for (size_t child = 0; child < below.width(); ++child) {
    const float weight = own.down[unit][child];
    if (weight == 0) continue;
    gaussian(below.hyper.weightPrecision, weight, gain * weight);
    gaussian(below.hyper.biasPrecision, below.bias[child], below.bias[child] + offset * weight);
    logRatio += logGain;
  }
  for (const std::vector<float>& weights : network.layers[layer + 1].down) {
    if (weights[unit] == 0) continue;
    gaussian(own.hyper.weightPrecision, weights[unit], shape.parents * weights[unit]);
    logRatio += std::log(shape.parents);
  }
  gaussian(own.hyper.biasPrecision, bias, bias + shape.shift);
  const float precision = own.precision[unit] / (shape.noise * shape.noise);
  logRatio -= 2 * network.prior(layer).noiseShape * std::log(shape.noise) +
              own.hyper.noiseRate * (precision - own.precision[unit]);
  if (!(std::log(random.uniform()) < logRatio)) return;

  for (size_t block = 0; block < blocks; ++block) {
    own.z[unit * blocks + block] = newZ(block);
    own.u[unit * blocks + block] = (after[block] + newCentre) * network.real(block);
    means[block] = newMean(block);
  }
  for (size_t child = 0; child < below.width(); ++child) {
    below.bias[child] += offset * own.down[unit][child];
    own.down[unit][child] *= gain;
  }
  for (std::vector<float>& weights : network.layers[layer + 1].down) weights[unit] *= shape.parents;
  own.bias[unit] += shape.shift;
  own.precision[unit] = precision;
  stretch = {stretch.gain * gain, stretch.offset + stretch.gain * offset};
}

}  // namespace

Task<> updateParents(Network& network, size_t layer, std::span<const Lanes> residuals,
                     Random& random, Work& work) {
  const Layer& children = network.layers[layer];
  const Layer& own = network.layers[layer + 1];
  const size_t blocks = network.blocks();
  LaneRandom lanes(Random(random.bits()));
  // The residuals stay as they were. What each parent has changed since reaches the next through
  // the children that they share, which costs a column a parent and not one an edge.
  struct Change {
    std::vector<float> weights;
    LaneArray values;
  };
  std::vector<Change> changes;
  std::vector<Term> terms;
  std::vector<size_t> linked;
  for (const uint32_t unit : shuffled(own.width(), random)) {
    const std::span<const Lanes> u = network.u(layer + 1, unit);
    Change change{own.down[unit], {u.begin(), u.end()}};
    terms.clear();
    linked.clear();
    for (size_t child = 0; child < children.width(); ++child) {
      if (change.weights[child] == 0) continue;
      linked.push_back(child);
      terms.push_back(
          {&residuals[child * blocks], change.weights[child] * children.precision[child]});
    }
    const auto shared = [&](const Change& other) {
      float sum = 0;
      for (size_t i = 0; i < linked.size(); ++i) sum += terms[i].weight * other.weights[linked[i]];
      return sum;
    };
    for (const Change& earlier : changes) {
      if (const float sum = shared(earlier); sum != 0)
        terms.push_back({earlier.values.data(), -sum});
    }
    Evidence evidence{LaneArray(blocks), shared(change)};
    terms.push_back({u.data(), evidence.stiffness});
    addTerms(terms, evidence.pull);

    LaneArray means = network.activations(layer + 1, unit);
    updateValues(network, layer + 1, unit, means, evidence, random.below(kJumpTurns) == 0, lanes);
    Stretch stretch;
    for (int i = 0; i < kReshapes; ++i)
      reshape(network, layer + 1, unit, means, evidence, stretch, random);
    for (size_t block = 0; block < blocks; ++block) {
      change.values[block] =
          (stretch.gain * u[block] + stretch.offset - change.values[block]) * network.real(block);
    }
    changes.push_back(std::move(change));
    co_await work.pause();
  }
  co_return Done{};
}

}  // namespace espalier::cibp
