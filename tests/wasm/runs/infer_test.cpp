#include "runs/infer.hpp"

#include <gtest/gtest.h>

#include "meaning/shares.hpp"
#include "sbm/block.hpp"
#include "support/models.hpp"

namespace espalier::testing {
namespace {

TEST(Inference, CodesAndPrevalenceMatchEnumerationAndLeaveOutEmptyDocuments) {
  Pool pool(2);
  const Model model = randomModel(9, 5, 1);
  std::vector<uint32_t> lengths(43);
  for (uint32_t d = 0; d < lengths.size(); ++d) lengths[d] = d % 7;
  const Counts counts = randomDocuments(9, lengths, 2);
  const Kernel kernel(model, pool);
  const std::vector<int16_t> codes = infer(kernel, counts, firstNumbers(lengths.size()), pool);
  Work work(pool);
  const std::vector<float> prevalence = divide(kernel, counts, work).take().prevalence;
  for (size_t j = 1; j < model.units(); ++j) {
    double total = 0;
    for (size_t d = 0; d < lengths.size(); ++d) {
      const std::vector<double> logs = jointLogs(model, counts, d);
      const double own = chanceOf(logs, [&](size_t s) { return isOn(s, j); });
      EXPECT_NEAR(codes[j * lengths.size() + d], 3000 * std::asinh(std::log(own / (1 - own))), 0.6);
      if (lengths[d] > 0) total += own;
    }
    // Seven of the 43 are empty.
    EXPECT_NEAR(36.0 * prevalence[j], total, 1e-4);
  }
}

}  // namespace
}  // namespace espalier::testing
