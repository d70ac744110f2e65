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

Inference infer(const Kernel& kernel, const Counts& documents, std::span<const uint32_t> rows,
                Pool& pool) {
  const Model& model = kernel.model;
  const size_t units = model.units();
  const size_t blocks = blocksOf(rows.size());
  Inference result{std::vector<int16_t>(units * rows.size()), std::vector<double>(units, 0)};
  std::vector<std::vector<float>> parts((blocks + kGrain - 1) / kGrain);
  pool.ranges(blocks, kGrain, [&](size_t begin, size_t end, int) {
    Block block(model);
    LaneArray odds(units);
    LaneArray on(units);
    LaneArray sums(units);
    for (size_t b = begin; b < end; ++b) {
      const std::span<const uint32_t> chosen = blockOf(rows, b);
      block.load(documents, chosen);
      block.infer(kernel);
      block.posterior.logOdds(model.link, block.length, odds);
      block.posterior.marginals(on);
      for (size_t j = 0; j < units; ++j) {
        const Lanes code = codeOf(odds[j]);
        for (size_t lane = 0; lane < chosen.size(); ++lane) {
          result.codes[j * rows.size() + b * kLanes + lane] = static_cast<int16_t>(code[lane]);
        }
        sums[j] += on[j] * indicator(block.length > 0);
      }
    }
    for (const Lanes sum : sums) parts[begin / kGrain].push_back(simd::sum(sum));
  });
  for (const std::vector<float>& part : parts) {
    for (size_t i = 0; i < part.size(); ++i) result.totals[i] += part[i];
  }
  return result;
}

}  // namespace espalier
