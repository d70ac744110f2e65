#include "runs/infer.hpp"

#include "sbm/block.hpp"

namespace espalier {
namespace {

constexpr float kCodeScale = 3000;

}  // namespace

std::vector<int16_t> inferCodes(const Kernel& kernel, const Counts& documents, Pool& pool) {
  const std::vector<uint32_t> all = firstNumbers(documents.documents());
  const size_t units = kernel.model.units();
  std::vector<int16_t> codes(units * all.size());
  pool.ranges(blocksOf(all.size()), 8, [&](size_t begin, size_t end, int) {
    Block block(kernel.model);
    LaneArray odds(units);
    for (size_t b = begin; b < end; ++b) {
      const std::span<const uint32_t> chosen = blockOf(all, b);
      block.load(documents, chosen);
      block.infer(kernel);
      block.posterior.logOdds(kernel.model.link, block.length, odds);
      for (size_t j = 0; j < units; ++j) {
        const Lanes size = simd::min(simd::abs(odds[j]), splat(20'000));
        const Lanes code = kCodeScale * simd::log(size + simd::sqrt(size * size + 1.F)) + 0.5F;
        const Lanes sign = simd::select(odds[j] < 0, -code, code);
        for (size_t lane = 0; lane < chosen.size(); ++lane) {
          codes[j * all.size() + chosen[lane]] = static_cast<int16_t>(sign[lane]);
        }
      }
    }
  });
  return codes;
}

}  // namespace espalier
