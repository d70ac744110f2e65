#include "core/binary_tree.hpp"

namespace espalier {
namespace {

/// Returns softplus(x) and sets sigmoid(x), from one exponential.
inline Lanes split(Lanes x, Lanes& sigmoid) {
  // The floor keeps later products of small probabilities from going denormal.
  const Lanes small = simd::exp(simd::max(-simd::abs(x), splat(-25)));
  sigmoid = simd::select(x > 0, splat(1), small) / (1.F + small);
  return simd::max(x, Lanes{}) + simd::log(1.F + small);
}

}  // namespace

Lanes BinaryTree::upward(std::span<const float> coupling, Lanes scale) {
  Lanes total{};
  for (size_t j = parent.size(); j-- > 0;) {
    const Lanes off = split(field[j], givenOff[j]);
    total += off;
    if (parent[j] < 0) {
      givenOn[j] = givenOff[j];
    } else {
      field[parent[j]] += split(field[j] + scale * coupling[j], givenOn[j]) - off;
    }
  }
  return total;
}

void BinaryTree::marginals(std::span<Lanes> out) const {
  for (size_t j = 0; j < parent.size(); ++j) {
    const Lanes above = parent[j] < 0 ? Lanes{} : out[parent[j]];
    out[j] = givenOff[j] + (givenOn[j] - givenOff[j]) * above;
  }
}

void BinaryTree::logOdds(std::span<const float> coupling, Lanes scale, std::span<Lanes> out) const {
  for (size_t j = 0; j < parent.size(); ++j) {
    out[j] = field[j];
    if (parent[j] < 0) continue;
    const Lanes link = scale * coupling[j];
    const Lanes rest = out[parent[j]] - simd::softplus(field[j] + link) + simd::softplus(field[j]);
    out[j] += simd::softplus(rest + link) - simd::softplus(rest);
  }
}

void BinaryTree::sample(LaneRandom& random, std::span<Lanes> out) const {
  for (size_t j = 0; j < parent.size(); ++j) {
    const Lanes above = parent[j] < 0 ? Lanes{} : out[parent[j]];
    out[j] = indicator(random.uniform() < simd::select(above > 0, givenOn[j], givenOff[j]));
  }
}

}  // namespace espalier
