#pragma once

#include <functional>

#include "cibp/chain.hpp"
#include "core/work.hpp"

namespace espalier {

/// Independent chains over belief networks for one set of images, side by side on the threads.
class NetworkRun {
 public:
  /// With a chain for each start.
  NetworkRun(cibp::Plan plan, std::span<const cibp::Start> starts);

  /// `between` is called whenever every chain is between sweeps, when `archive` may be called.
  Task<> run(Work& work, std::function<void()> between);

  [[nodiscard]] const std::vector<cibp::Chain>& chains() const { return chains_; }

  void archive(Archive& bytes) {
    for (cibp::Chain& chain : chains_) bytes(chain);
  }

 private:
  cibp::Plan plan_;
  std::vector<cibp::Chain> chains_;
};

}  // namespace espalier
