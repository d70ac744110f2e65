#include "cibp/columns.hpp"

#include <numeric>

namespace espalier::cibp {

void addTerms(std::span<const Term> terms, std::span<Lanes> sum) {
  // Four columns at a time, so that the sum is loaded and stored a quarter as often.
  for (; terms.size() >= 4; terms = terms.subspan(4)) {
    const Term a = terms[0];
    const Term b = terms[1];
    const Term c = terms[2];
    const Term d = terms[3];
    for (size_t at = 0; at < sum.size(); ++at) {
      sum[at] += (a.weight * a.column[at] + b.weight * b.column[at]) +
                 (c.weight * c.column[at] + d.weight * d.column[at]);
    }
  }
  for (const Term term : terms) {
    for (size_t at = 0; at < sum.size(); ++at) sum[at] += term.weight * term.column[at];
  }
}

float dot(std::span<const Lanes> a, std::span<const Lanes> b) {
  Lanes even{};
  Lanes odd{};
  size_t at = 0;
  for (; at + 4 <= a.size(); at += 4) {
    even += a[at] * b[at] + a[at + 2] * b[at + 2];
    odd += a[at + 1] * b[at + 1] + a[at + 3] * b[at + 3];
  }
  for (; at < a.size(); ++at) even += a[at] * b[at];
  return simd::sum(even + odd);
}

float dot(std::span<const float> a, std::span<const float> b) {
  Lanes sums{};
  size_t at = 0;
  for (; at + kLanes <= a.size(); at += kLanes)
    sums += simd::load<Lanes>(&a[at]) * simd::load<Lanes>(&b[at]);
  float sum = simd::sum(sums);
  for (; at < a.size(); ++at) sum += a[at] * b[at];
  return sum;
}

float centre(std::span<Lanes> column, size_t images) {
  Lanes sum{};
  for (const Lanes values : column) sum += values;
  const float mean = simd::sum(sum) / static_cast<float>(images);
  for (Lanes& values : column) values -= mean;
  for (size_t at = images; at < column.size() * kLanes; ++at) column.back()[at % kLanes] = 0;
  return mean;
}

std::vector<uint32_t> shuffled(size_t count, Random& random) {
  std::vector<uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(std::span(order));
  return order;
}

}  // namespace espalier::cibp
