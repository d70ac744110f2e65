#pragma once

#include <span>

#include "cibp/network.hpp"

namespace espalier::cibp {

/// Sums a unit's value out of each image's likelihood, over evenly spaced values of its noise. With
/// a uniform shift the sum is unbiased, and a birth that then draws a point by its weight is the
/// exact reverse of a death that lays the lattice through the value that the unit has.
class Lattice {
 public:
  /// The likelihood is exp(pull v - stiffness v² / 2), where v is the unit's u less `centre`.
  struct Integrand {
    LaneArray means;
    float deviation;
    float centre;
    LaneArray pull;
    float stiffness;
  };

  Lattice(Integrand integrand, LaneRandom& random);
  Lattice(Integrand integrand, std::span<const Lanes> z);

  /// The logarithm of the product of the images' sums. Infinite if a value is beyond the lattice,
  /// since no birth could have put it there.
  [[nodiscard]] double logIntegral(const Network& network) const;

  /// A z for each image of a block.
  [[nodiscard]] Lanes draw(size_t block, LaneRandom& random) const;

 private:
  static constexpr int kMostPoints = 48;
  using Weights = std::array<Lanes, kMostPoints>;

  explicit Lattice(Integrand integrand);

  [[nodiscard]] Lanes noise(size_t block, int point) const;
  /// Fills in running totals of the weights, over a factor whose logarithm it returns.
  Lanes weigh(size_t block, Weights& totals) const;

  Integrand of_;
  int points_;
  float spacing_;
  /// From 0 to 1.
  LaneArray shifts_;
  bool covers_ = true;
};

}  // namespace espalier::cibp
