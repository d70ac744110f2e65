#pragma once

#include <array>
#include <cmath>

namespace espalier::hlta {

/// P(child = 1 | parent = 0) and P(child = 1 | parent = 1). A root holds its marginal twice.
using Table = std::array<double, 2>;

inline double chance(double on, bool state) {
  return state ? on : 1 - on;
}

/// From expected counts, with one added to each.
template <class T>
T smoothed(T on, T all) {
  return (on + 1.F) / (all + 2.F);
}

/// The mutual information of two binary variables times `all`, from (expected) counts.
inline double information(double both, double first, double second, double all) {
  const auto term = [](double n) { return n > 0 ? n * std::log(n) : 0; };
  return term(both) + term(first - both) + term(second - both) + term(all - first - second + both) -
         term(first) - term(all - first) - term(second) - term(all - second) + term(all);
}

}  // namespace espalier::hlta
