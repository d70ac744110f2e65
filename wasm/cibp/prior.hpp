#pragma once

#include "cibp/network.hpp"

namespace espalier::cibp {

/// Appends a unit with no edges, whose bias and precision come from the prior.
void addOrphan(Network& network, size_t layer, Random& random);

/// Seats one more customer in a layer's buffet: it takes each dish with probability (its customers)
/// / (β + K), and Poisson(αβ / (β + K)) new ones, which become customers of the next layer in turn.
/// All parameters and values come from the prior. The new unit is the layer's last, with no
/// children. Returns false if the cascade was cut short at the most width or depth.
bool addCustomer(Network& network, size_t layer, Random& random);

/// Σ β / (β + k) for k below `customers`: that many customers expect α times this many dishes.
double harmonic(double beta, size_t customers);

}  // namespace espalier::cibp
