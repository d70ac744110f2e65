#include "hlta/evidence.hpp"

#include <algorithm>

namespace espalier::hlta {
namespace {

/// No state is held less likely than this, which keeps products from going denormal.
constexpr float kLeast = 1e-22F;

/// A product of many positive factors, which would underflow.
class Product {
 public:
  void multiply(Lanes factor) {
    const auto bits = std::bit_cast<LaneMask>(mantissa_ * factor);
    exponent_ += (bits >> 23) - 127;
    mantissa_ = std::bit_cast<Lanes>((bits & 0x007fffff) | 0x3f800000);
  }

  [[nodiscard]] Lanes log() const {
    return simd::log(mantissa_) +
           __builtin_convertvector(exponent_, Lanes) * std::numbers::ln2_v<float>;
  }

 private:
  Lanes mantissa_ = splat(1);
  LaneMask exponent_{};
};

}  // namespace

Evidence::Evidence(const LatentTree& tree, const Presence& words, Pool& pool)
    : tree_(tree), words_(words), field_(tree.parent.size(), 0), leaves_(words.variables()) {
  std::vector<std::array<double, 2>> terms(words.variables());
  pool.ranges(words.variables(), 64, [&](size_t begin, size_t end, int) {
    for (size_t word = begin; word < end; ++word) {
      if (tree.wordParent[word] < 0) continue;
      const auto [off, on] = tree.wordTables[word];
      const double absent = std::log((1 - on) / (1 - off));
      const double ones = words.ones(word);
      leaves_[word] = {static_cast<uint32_t>(tree.wordParent[word]),
                       static_cast<float>(std::log(on / off) - absent)};
      terms[word] = {absent,
                     ones * std::log(off) +
                         (static_cast<double>(words.documents()) - ones) * std::log(1 - off)};
    }
  });
  for (size_t word = 0; word < terms.size(); ++word) {
    field_[leaves_[word].parent] += static_cast<float>(terms[word][0]);
    constant_ += terms[word][1];
  }
  tables_.reserve(tree.tables.size());
  for (const auto [off, on] : tree.tables) {
    tables_.push_back({static_cast<float>(1 - off), static_cast<float>(off),
                       static_cast<float>(1 - on), static_cast<float>(on)});
  }
}

unsigned Evidence::filled(size_t block) const {
  return (1U << std::min<size_t>(kLanes, words_.documents() - block * kLanes)) - 1;
}

/// Sets `off` and `on` to the chance of each latent's own words, scaled; returns the scales'
/// logarithm.
Lanes Evidence::hear(size_t block, Beliefs& beliefs) const {
  const size_t latents = field_.size();
  Lanes* off = beliefs.off.data();
  Lanes* on = beliefs.on.data();
  for (size_t j = 0; j < latents; ++j) on[j] = splat(field_[j]);
  const Leaf* leaves = leaves_.data();
  for (int lane = 0; lane < std::popcount(filled(block)); ++lane) {
    float* fields = floatsOf(beliefs.on) + lane;
    for (const uint16_t word : words_.row(block * kLanes + lane)) {
      fields[size_t{leaves[word].parent} * kLanes] += leaves[word].field;
    }
  }
  Lanes scale{};
  for (size_t j = 0; j < latents; ++j) {
    const Lanes field = on[j];
    const Lanes small = simd::expFrom<-50.F>(-simd::abs(field));
    scale += simd::max(field, Lanes{});
    off[j] = simd::max(small, indicator(field <= 0));
    on[j] = simd::max(small, indicator(field > 0));
  }
  return scale;
}

Lanes Evidence::absorb(size_t block, Beliefs& beliefs) const {
  const Lanes scale = hear(block, beliefs);
  const int32_t* parent = tree_.parent.data();
  const std::array<float, 4>* tables = tables_.data();
  Lanes* off = beliefs.off.data();
  Lanes* on = beliefs.on.data();
  Lanes* givenOff = beliefs.givenOff.data();
  Lanes* givenOn = beliefs.givenOn.data();
  const size_t latents = field_.size();
  Product product;
  for (size_t j = latents; j-- > 0;) {
    const Lanes total = off[j] + on[j];
    const Lanes inverse = 1.F / total;
    const Lanes no = off[j] * inverse;
    const Lanes yes = on[j] * inverse;
    const auto [offOff, onOff, offOn, onOn] = tables[j];
    const Lanes ifOff = no * offOff + yes * onOff;
    const Lanes ifOn = no * offOn + yes * onOn;
    // The floors keep products of these from going denormal too.
    givenOff[j] = simd::max(yes * onOff / ifOff, splat(1e-12F));
    givenOn[j] = simd::max(yes * onOn / ifOn, splat(1e-12F));
    if (j == 0) {
      product.multiply(total * ifOff);
      break;
    }
    // Rescaling the parent here lets it have any number of children.
    const Lanes above = off[parent[j]] + on[parent[j]];
    const Lanes rescale = 1.F / above;
    product.multiply(total * above);
    off[parent[j]] = simd::max(off[parent[j]] * rescale * ifOff, splat(kLeast));
    on[parent[j]] = simd::max(on[parent[j]] * rescale * ifOn, splat(kLeast));
  }
  on[0] = givenOff[0];
  for (size_t j = 1; j < latents; ++j)
    on[j] = givenOff[j] + (givenOn[j] - givenOff[j]) * on[parent[j]];
  return scale + product.log();
}

}  // namespace espalier::hlta
