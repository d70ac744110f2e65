#pragma once

#include "factors/eigen.hpp"
#include "factors/weighted.hpp"

namespace espalier::factors {

/// The space of the leading eigenvectors of the words' co-occurrence. It grows without losing the
/// work done so far.
class Subspace {
 public:
  explicit Subspace(const Weighted& weighted);

  /// To `count` dimensions, or as many as there are words.
  Task<> widen(size_t count, Work& work);

  /// The eigenvalues, falling. The last few are rough, and too low.
  [[nodiscard]] const std::vector<float>& values() const { return solved_.values; }

  /// The first `count` of those, or all, with their vectors.
  [[nodiscard]] Spectrum leading(size_t count, Pool& pool) const;

 private:
  const Weighted& weighted_;
  /// An orthonormal basis, and the co-occurrence times each of its rows.
  Dense rows_;
  Dense images_;
  /// With vectors in terms of that basis.
  Spectrum solved_;
};

/// By Gram and Schmidt's method. The `settled` rows are orthonormal already.
Task<> orthonormalise(Dense& rows, size_t settled, Work& work);

/// Rotates the rows within their span until each is large on few words (Kaiser's varimax). Unlike
/// eigenvectors, the result hardly moves when two eigenvalues trade places.
Task<> rotate(Dense& rows, Work& work);

}  // namespace espalier::factors
