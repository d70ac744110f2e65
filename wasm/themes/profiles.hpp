#pragma once

#include "corpus/counts.hpp"
#include "corpus/sparse.hpp"

namespace espalier {

/// Topics as the sums of the documents' TF-IDF vectors, each of length 1 and taken by its share.
struct Profiles {
  /// The products of those sums.
  Dense gram;
  /// The summed shares.
  std::vector<float> sizes;
  /// The documents' meanings count too.
  bool informed = false;
};

/// `holders` is topics by documents. Any `meanings`, a row of length 1 for each document, stand
/// beside its TF-IDF: short texts on kindred subjects have few words in common.
Task<Profiles> profilesOf(const Sparse& holders, const Counts& documents, const Dense& meanings,
                          Work& work);

/// How alike topics are, and groups of them. A group goes by the number of one of its topics.
class Likeness {
 public:
  /// Takes the corpus's mean off each topic, since what all documents have relates none of them.
  explicit Likeness(const Profiles& profiles);

  /// A cosine, so size does not matter; -1 for a topic with no documents.
  [[nodiscard]] double operator()(size_t a, size_t b) const {
    const double squares = products_[a * count_ + a] * products_[b * count_ + b];
    return squares > 0 ? std::max(-1.0, products_[a * count_ + b] / std::sqrt(squares)) : -1;
  }

  /// From now on `a` stands for both.
  void join(size_t a, size_t b);

 private:
  size_t count_;
  std::vector<double> products_;
};

}  // namespace espalier
