#pragma once

#include <optional>

#include "corpus/counts.hpp"
#include "corpus/sparse.hpp"
#include "corpus/structure.hpp"

namespace espalier::factors {

/// Loads as a document's shares will be: squared, as parts of their sum.
Task<Sparse> sharpen(const Sparse& loads, Work& work);

/// By unit, the documents in which it is on: those where its load is near enough to the largest.
Sparse holdersOf(const Sparse& loads);

/// By unit, the share of the documents in which it is on.
std::vector<float> prevalenceOf(const Sparse& holders);

/// Gives a unit the words that go with being on in some of the documents.
class Connector {
 public:
  /// With a `share`, every unit gets that share of the words. Otherwise it gets what it needs.
  /// With `detail` times the usual units, each has fewer documents, and needs less evidence.
  Connector(const Counts& documents, std::optional<double> share, double detail = 1);

  /// One that gives every unit `words` words, and first those that it raises.
  [[nodiscard]] Connector narrowed(size_t words) const {
    Connector other = *this;
    other.fewest_ = other.most_ = words;
    other.raising_ = true;
    return other;
  }

  /// `own` says which words are the unit's skeleton. They are always connected.
  [[nodiscard]] std::vector<Connection> connect(std::span<const Cell> holders,
                                                std::span<const uint8_t> own) const;

 private:
  const Counts& documents_;
  std::vector<float> holders_;
  double entries_;
  double leastDeviance_;
  size_t most_;
  size_t fewest_;
  bool raising_ = false;
};

}  // namespace espalier::factors
