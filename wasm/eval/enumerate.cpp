#include "eval/enumerate.hpp"

#include "eval/states.hpp"

namespace espalier {

Task<std::vector<double>> enumerate(const Kernel& kernel, std::span<const uint32_t> lengths,
                                    Work& work) {
  // The lowest three units tell the lanes apart. The others follow a Gray code, one flip a step.
  const size_t units = kernel.model.units();
  const size_t states = size_t{1} << units;
  std::vector<float> f(blocksOf(states) * kLanes);
  const auto walk = [&](size_t begin, size_t end) {
    Chains chains(kernel);
    for (size_t j = 0; j < units; ++j) {
      for (size_t lane = 0; lane < kLanes; ++lane) {
        chains.hidden[j][lane] =
            static_cast<float>((((begin ^ (begin >> 1)) * kLanes + lane) >> j) & 1);
      }
    }
    chains.refresh();
    for (size_t block = begin; block < end; ++block) {
      if (block > begin) chains.toggle(3 + std::countr_zero(block));
      simd::store(&f[block * kLanes], chains.f());
    }
  };
  constexpr size_t kStep = 4096;
  for (size_t first = 0; first < blocksOf(states); first += kStep) {
    work.pool().ranges(std::min(kStep, blocksOf(states) - first), 128,
                       [&](size_t begin, size_t end, int) { walk(first + begin, first + end); });
    work.report(static_cast<double>(first) / static_cast<double>(blocksOf(states)));
    co_await work.pause();
  }
  f.resize(states);
  std::vector<double> logZ(lengths.size());
  for (size_t first = 0; first < lengths.size(); first += 32) {
    work.pool().each(std::min<size_t>(32, lengths.size() - first),
                     [&](size_t i, int) { logZ[first + i] = logSumExp(f, lengths[first + i]); });
    co_await work.pause();
  }
  co_return logZ;
}

}  // namespace espalier
