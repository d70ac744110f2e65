#include "factors/eigen.hpp"

#include <Eigen/Eigenvalues>

namespace espalier::factors {

Spectrum eigenOf(const Dense& matrix) {
  const auto size = static_cast<Eigen::Index>(matrix.rows());
  Eigen::MatrixXd doubles(size, size);
  for (Eigen::Index a = 0; a < size; ++a) {
    for (Eigen::Index b = 0; b < size; ++b) doubles(a, b) = matrix[a][b];
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solved(doubles);
  Spectrum result{std::vector<float>(size), Dense(size, size)};
  for (Eigen::Index i = 0; i < size; ++i) {
    result.values[i] = static_cast<float>(solved.eigenvalues()(size - 1 - i));
    for (Eigen::Index a = 0; a < size; ++a)
      result.vectors[i][a] = static_cast<float>(solved.eigenvectors()(a, size - 1 - i));
  }
  return result;
}

}  // namespace espalier::factors
