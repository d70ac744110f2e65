#include "hlta/presence.hpp"

#include <algorithm>
#include <numeric>

namespace espalier::hlta {

Presence::Presence(Columns bits, Pool& pool)
    : columns_(std::move(bits)), ones_(variables()), offsets_(documents() + 1, 0) {
  pool.ranges(variables(), 64, [&](size_t begin, size_t end, int) {
    for (size_t v = begin; v < end; ++v) ones_[v] = columns_.both(v, v);
  });
  const auto eachBit = [&](const auto& visit) {
    pool.each((documents() + 63) / 64, [&](size_t word, int) {
      for (size_t v = 0; v < variables(); ++v) {
        for (uint64_t left = columns_[v][word]; left != 0; left &= left - 1) {
          visit(word * 64 + std::countr_zero(left), v);
        }
      }
    });
  };
  eachBit([&](size_t document, size_t) { ++offsets_[document + 1]; });
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  on_.resize(offsets_.back());
  std::vector<uint32_t> next = offsets_;
  eachBit([&](size_t document, size_t v) { on_[next[document]++] = static_cast<uint16_t>(v); });
}

void Presence::cooccurrences(size_t variable, std::span<uint32_t> out) const {
  // A rare variable is quicker through its few documents, a common one through the bitsets.
  const double throughRows = 2.0 * ones_[variable] * static_cast<double>(on_.size());
  const double throughBits = static_cast<double>(variables() * columns_[0].size());
  if (throughRows < throughBits * static_cast<double>(documents())) {
    std::fill(out.begin(), out.end(), 0);
    columns_.eachDocument(variable, [&](size_t document) {
      for (const uint16_t other : row(document)) ++out[other];
    });
  } else {
    for (size_t other = 0; other < variables(); ++other)
      out[other] = columns_.both(variable, other);
  }
}

std::vector<float> Presence::patterns(std::initializer_list<uint32_t> variables) const {
  const size_t size = size_t{1} << variables.size();
  // First the documents that have at least each subset, then inclusion and exclusion.
  uint32_t counts[16] = {static_cast<uint32_t>(documents())};
  for (size_t i = 0; i < columns_[0].size(); ++i) {
    uint64_t all[16] = {~uint64_t{0}};
    size_t filled = 1;
    for (const uint32_t v : variables) {
      const uint64_t word = columns_[v][i];
      for (size_t s = 0; s < filled; ++s) {
        all[filled + s] = all[s] & word;
        counts[filled + s] += std::popcount(all[filled + s]);
      }
      filled *= 2;
    }
  }
  for (size_t bit = 1; bit < size; bit *= 2) {
    for (size_t s = 0; s < size; ++s) {
      if ((s & bit) == 0) counts[s] -= counts[s | bit];
    }
  }
  return {counts, counts + size};
}

}  // namespace espalier::hlta
