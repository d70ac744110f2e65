#pragma once

#include <memory>
#include <span>

#include "cibp/network.hpp"
#include "core/work.hpp"

namespace espalier::cibp {

/// What a layer says of its parents' values while the weights stand still. Its likelihood is a
/// quadratic in their u, the same for every image but for its linear term, so a pass costs width²
/// and not the number of edges.
class Coupling {
 public:
  /// Children that `hidden` marks are left out, which for visible units is to sum over them.
  Coupling(const Network& network, size_t layer, std::span<const uint8_t> hidden, Pool& pool);

  /// Reads the children's values. To be called at first, and whenever they have changed.
  void listen(Network& network, Pool& pool);

  /// Metropolis updates of the parents' values, `passes` times over.
  Task<> update(Network& network, int passes, Random& random, Work& work) const;

 private:
  struct Terms;

  size_t layer_;
  std::shared_ptr<const Terms> terms_;
  /// The linear terms, by block and then parent.
  LaneArray pulls_;
};

}  // namespace espalier::cibp
