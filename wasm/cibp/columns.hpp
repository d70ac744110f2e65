#pragma once

#include <span>
#include <vector>

#include "core/lanes.hpp"

/// Arithmetic on columns, which hold one number for each image.
namespace espalier::cibp {

struct Term {
  const Lanes* column;
  float weight;
};

/// Adds Σ weight · column to `sum`.
void addTerms(std::span<const Term> terms, std::span<Lanes> sum);

float dot(std::span<const Lanes> a, std::span<const Lanes> b);
float dot(std::span<const float> a, std::span<const float> b);

/// Takes the mean from each of the images, and returns it.
float centre(std::span<Lanes> column, size_t images);

/// The numbers below `count`, in a random order.
std::vector<uint32_t> shuffled(size_t count, Random& random);

}  // namespace espalier::cibp
