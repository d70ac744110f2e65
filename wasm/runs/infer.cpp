#include "runs/infer.hpp"

#include "sbm/block.hpp"

namespace espalier {
namespace {

constexpr float kCodeScale = 3000;
constexpr size_t kGrain = 4;

Lanes codeOf(Lanes odds) {
  const Lanes size = simd::min(simd::abs(odds), splat(20'000));
  const Lanes code = kCodeScale * simd::log(size + simd::sqrt(size * size + 1.F)) + 0.5F;
  return simd::select(odds < 0, -code, code);
}

}  // namespace

std::vector<int16_t> infer(const Kernel& kernel, const Counts& documents,
                           std::span<const uint32_t> rows, Pool& pool) {
  const Model& model = kernel.model;
  const size_t units = model.units();
  std::vector<int16_t> codes(units * rows.size());
  pool.ranges(blocksOf(rows.size()), kGrain, [&](size_t begin, size_t end, int) {
    Block block(model);
    LaneArray odds(units);
    for (size_t b = begin; b < end; ++b) {
      const std::span<const uint32_t> chosen = blockOf(rows, b);
      block.load(documents, chosen);
      block.infer(kernel);
      block.posterior.logOdds(model.link, block.length, odds);
      for (size_t j = 0; j < units; ++j) {
        const Lanes code = codeOf(odds[j]);
        for (size_t lane = 0; lane < chosen.size(); ++lane) {
          codes[j * rows.size() + b * kLanes + lane] = static_cast<int16_t>(code[lane]);
        }
      }
    }
  });
  return codes;
}

}  // namespace espalier
