#include "core/binary_tree.hpp"

namespace espalier {

BinaryTree::BinaryTree(std::span<const int32_t> parents)
    : parent(parents.begin(), parents.end()),
      field(parents.size()),
      givenOff(parents.size()),
      givenOn(parents.size()) {
  std::vector<int32_t> waiting(parent.size(), 0);
  for (const int32_t above : parent) {
    if (above >= 0) ++waiting[above];
  }
  for (int32_t j = 0; j < parent.size(); ++j) {
    if (waiting[j] == 0) order_.push_back(j);
  }
  for (size_t done = 0; done < order_.size(); ++done) {
    const int32_t above = parent[order_[done]];
    if (above >= 0 && --waiting[above] == 0) order_.push_back(above);
  }
}

void BinaryTree::upward(std::span<const float> coupling, Lanes scale) {
  Lanes* fields = field.data();
  Lanes* ifOff = givenOff.data();
  Lanes* ifOn = givenOn.data();
  for (const int32_t j : order_) {
    const Lanes x = fields[j];
    const Lanes y = parent[j] < 0 ? x : x + scale * coupling[j];
    // The floor keeps later products of small probabilities from going denormal.
    const Lanes a = simd::expFrom<-25.F>(-simd::abs(x));
    const Lanes b = simd::expFrom<-25.F>(-simd::abs(y));
    ifOff[j] = simd::max(a, indicator(x > 0)) / (loaded<1.F> + a);
    ifOn[j] = simd::max(b, indicator(y > 0)) / (loaded<1.F> + b);
    if (parent[j] < 0) continue;
    // softplus(y) - softplus(x), with one logarithm.
    fields[parent[j]] += (simd::max(y, Lanes{}) - simd::max(x, Lanes{})) +
                         simd::logRatio((b - a) / (loaded<2.F> + a + b));
  }
}

Lanes BinaryTree::logTotal() const {
  Lanes total{};
  for (const Lanes x : field) total += simd::softplus(x);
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
