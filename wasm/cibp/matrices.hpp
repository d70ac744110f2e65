#pragma once

#include <Eigen/Core>

#include "core/lanes.hpp"

namespace espalier::cibp {

using Eigen::Index;
using Eigen::MatrixXf;

/// A layer's z or u as a matrix of images by units.
inline Eigen::Map<MatrixXf> asMatrix(LaneArray& values, size_t blocks) {
  return {floatsOf(values), static_cast<Index>(blocks * kLanes),
          static_cast<Index>(values.size() / blocks)};
}

}  // namespace espalier::cibp
