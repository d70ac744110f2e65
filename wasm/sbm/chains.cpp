#include "sbm/chains.hpp"

namespace espalier {
namespace {

/// Each flip rounds q a little, so it is rebuilt after this many passes over the units.
constexpr int kPassesPerRefresh = 32;
constexpr int kMostClimbs = 50;

// The inner loops are functions of their own: inlined or unrolled further, they make a browser's
// compiler keep their sums in memory.

/// Σ q (e^W - 1) over a unit's words.
[[gnu::noinline]] void sumRaised(const Lanes* q, std::span<const Kernel::Flip> row, Lanes& out) {
  Lanes sums[2] = {};
  const Kernel::Flip* c = row.data();
#pragma GCC unroll 1
  for (const Kernel::Flip* end = c + row.size() / 2 * 2; c != end; c += 2) {
    sums[0] += c[0].wordIn(q) * c[0].raise;
    sums[1] += c[1].wordIn(q) * c[1].raise;
  }
  if (row.size() % 2 == 1) sums[0] += c->wordIn(q) * c->raise;
  out = sums[0] + sums[1];
}

/// That, and Σ q (e^-W - 1).
[[gnu::noinline]] void sumBoth(const Lanes* q, std::span<const Kernel::Flip> row, Lanes (&out)[2]) {
  Lanes raised{};
  Lanes lowered{};
#pragma GCC unroll 2
  for (const Kernel::Flip& c : row) {
    const Lanes value = c.wordIn(q);
    raised += value * c.raise;
    lowered += value * c.lower;
  }
  out[0] = raised;
  out[1] = lowered;
}

[[gnu::noinline]] void scaleLane(float* q, std::span<const Kernel::Flip> row,
                                 float Kernel::Flip::* factor) {
  const float one = loaded<1.F>;
#pragma GCC unroll 4
  for (const Kernel::Flip& c : row) c.wordIn(q) *= one + c.*factor;
}

[[gnu::noinline]] void scaleLanes(Lanes* q, std::span<const Kernel::Flip> row,
                                  const Lanes (&moves)[2]) {
  const Lanes up = moves[0];
  const Lanes down = moves[1];
  const Lanes one = splat(loaded<1.F>);
#pragma GCC unroll 2
  for (const Kernel::Flip& c : row) c.wordIn(q) *= one + (up * c.raise + down * c.lower);
}

}  // namespace

Chains::Chains(const Kernel& kernel)
    : hidden(kernel.model.units()),
      kernel_(kernel),
      q_(kernel.model.words()),
      local_(hidden.size()),
      children_(hidden.size()) {
  for (uint32_t j = 0; j < hidden.size(); ++j) {
    if (kernel.model.parent[j] >= 0) children_[kernel.model.parent[j]].push_back(j);
  }
}

void Chains::randomize(LaneRandom& random) {
  for (Lanes& unit : hidden) unit = indicator(random.uniform() < 0.5F);
  refresh();
}

void Chains::refresh() {
  const Model& model = kernel_.model;
  kernel_.logits(hidden, q_);
  offset_ = exponentiate(q_, total_);
  peak_ = total_;
  passes_ = 0;
  for (size_t j = 0; j < hidden.size(); ++j) {
    local_[j] = splat(model.unitBias[j]);
    if (model.parent[j] < 0) continue;
    local_[j] += hidden[model.parent[j]] * model.link[j];
    local_[model.parent[j]] += hidden[j] * model.link[j];
  }
}

void Chains::resum() {
  if (++passes_ >= kPassesPerRefresh) return refresh();
  Lanes total{};
  for (const Lanes value : q_) total += value;
  peak_ = total_ = total;
}

Lanes Chains::f() const {
  const Model& model = kernel_.model;
  Lanes linear{};
  // local_ counts each link from both ends.
  for (size_t j = 0; j < hidden.size(); ++j) linear += hidden[j] * (local_[j] + model.unitBias[j]);
  return 0.5F * linear + offset_ + simd::log(total_);
}

inline Lanes Chains::gain(size_t unit, Lanes& flippedTotal) const {
  const Lanes* q = q_.data();
  const std::span<const Kernel::Flip> row = kernel_.flipsOf(unit);
  const LaneMask on = hidden[unit] > 0;
  Lanes change;
  if (bitsOf(on) == 0) {
    // Most units are off in most states, and then half the products will do.
    sumRaised(q, row, change);
  } else {
    Lanes sums[2];
    sumBoth(q, row, sums);
    change = simd::select(on, sums[1], sums[0]);
  }
  const Lanes ratio = simd::max(1.F + change / total_, splat(1e-7F));
  flippedTotal = total_ * ratio;
  return simd::select(on, -local_[unit], local_[unit]) + simd::log(ratio);
}

inline void Chains::flip(size_t unit, LaneMask where, Lanes flippedTotal) {
  const unsigned bits = bitsOf(where);
  if (bits == 0) return;
  const Lanes down = indicator(where) * hidden[unit];
  const Lanes up = indicator(where) - down;
  const std::span<const Kernel::Flip> row = kernel_.flipsOf(unit);
  if (std::has_single_bit(bits)) {
    const int lane = std::countr_zero(bits);
    scaleLane(floatsOf(q_) + lane, row, up[lane] > 0 ? &Kernel::Flip::raise : &Kernel::Flip::lower);
  } else {
    scaleLanes(q_.data(), row, {up, down});
  }
  const Model& model = kernel_.model;
  const Lanes step = up - down;
  hidden[unit] += step;
  if (model.parent[unit] >= 0) local_[model.parent[unit]] += step * model.link[unit];
  for (const uint32_t child : children_[unit]) local_[child] += step * model.link[child];
  total_ = simd::select(where, flippedTotal, total_);
  peak_ = simd::max(peak_, total_);
  // A total far below its peak has lost its digits, and a huge or tiny one is about to lose all.
  if (bitsOf((total_ < 0.01F * peak_) | (total_ > 1e12F) | (total_ < 1e-6F)) != 0) refresh();
}

void Chains::sweep(Lanes length, LaneRandom& random, std::span<Lanes> gains) {
  for (size_t j = 0; j < hidden.size(); ++j) {
    Lanes flippedTotal;
    const Lanes change = gain(j, flippedTotal);
    if (!gains.empty()) gains[j] = simd::select(hidden[j] > 0, -change, change);
    flip(j, random.uniform() < simd::sigmoid(length * change), flippedTotal);
  }
  resum();
}

void Chains::climb() {
  for (int pass = 0; pass < kMostClimbs; ++pass) {
    unsigned moved = 0;
    for (size_t j = 0; j < hidden.size(); ++j) {
      Lanes flippedTotal;
      const LaneMask better = gain(j, flippedTotal) > 1e-6F;
      moved |= bitsOf(better);
      flip(j, better, flippedTotal);
    }
    if (moved == 0) break;
    resum();
  }
  refresh();
}

void Chains::toggle(size_t unit) {
  Lanes flippedTotal;
  gain(unit, flippedTotal);
  flip(unit, ~LaneMask{}, flippedTotal);
  resum();
}

}  // namespace espalier
