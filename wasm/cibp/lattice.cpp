#include "cibp/lattice.hpp"

#include <limits>
#include <utility>

namespace espalier::cibp {
namespace {

/// In deviations of the unit's noise, either way.
constexpr float kReach = 5;

}  // namespace

Lattice::Lattice(Integrand integrand) : of_(std::move(integrand)) {
  // Points under two widths of the integrand apart give a sum that hardly depends on the shift.
  const float sharpness = std::sqrt(1 + (of_.stiffness + 1) * of_.deviation * of_.deviation / 4);
  points_ = static_cast<int>(std::min(1.2F * kReach * sharpness + 1, float{kMostPoints}));
  spacing_ = 2 * kReach / static_cast<float>(points_);
}

Lattice::Lattice(Integrand integrand, LaneRandom& random) : Lattice(std::move(integrand)) {
  shifts_.resize(of_.means.size());
  for (Lanes& shift : shifts_) shift = random.uniform();
}

Lattice::Lattice(Integrand integrand, std::span<const Lanes> z) : Lattice(std::move(integrand)) {
  for (size_t block = 0; block < z.size(); ++block) {
    const Lanes x = (z[block] - of_.means[block]) / of_.deviation;
    const LaneMask inside = simd::abs(x) < kReach;
    covers_ = covers_ && bitsOf(~inside) == 0;
    const Lanes steps = (simd::select(inside, x, Lanes{}) + kReach) / spacing_;
    shifts_.push_back(steps -
                      __builtin_convertvector(__builtin_convertvector(steps, LaneMask), Lanes));
  }
}

Lanes Lattice::noise(size_t block, int point) const {
  return (shifts_[block] + static_cast<float>(point)) * spacing_ - kReach;
}

Lanes Lattice::weigh(size_t block, Weights& totals) const {
  Lanes most = splat(std::numeric_limits<float>::lowest());
  for (int point = 0; point < points_; ++point) {
    const Lanes x = noise(block, point);
    const Lanes v = squash(of_.means[block] + of_.deviation * x) - of_.centre;
    totals[point] = v * (of_.pull[block] - 0.5F * of_.stiffness * v) - 0.5F * x * x;
    most = simd::max(most, totals[point]);
  }
  Lanes total{};
  for (int point = 0; point < points_; ++point)
    totals[point] = total += simd::expFrom<-60.F>(totals[point] - most);
  return most;
}

double Lattice::logIntegral(const Network& network) const {
  if (!covers_) return std::numeric_limits<double>::infinity();
  double sum =
      static_cast<double>(network.images) * std::log(spacing_ / std::sqrt(2 * std::numbers::pi));
  Weights totals{};
  for (size_t block = 0; block < shifts_.size(); ++block) {
    const Lanes most = weigh(block, totals);
    sum += simd::sum((most + simd::log(totals[points_ - 1])) * network.real(block));
  }
  return sum;
}

Lanes Lattice::draw(size_t block, LaneRandom& random) const {
  Weights totals{};
  weigh(block, totals);
  const Lanes target = random.uniform() * totals[points_ - 1];
  Lanes x = noise(block, 0);
  for (int point = 0; point + 1 < points_; ++point)
    x += spacing_ * indicator(totals[point] < target);
  return of_.means[block] + of_.deviation * x;
}

}  // namespace espalier::cibp
