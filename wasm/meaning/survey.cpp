#include "meaning/survey.hpp"

#include <cmath>

namespace espalier {

Task<Survey> survey(const Model& model, const Counts& documents, const Shares& shares, Work& work) {
  const size_t units = model.units();
  const size_t words = model.words();
  Survey result{std::vector<float>(model.connections()), std::vector<float>(words), {}};
  std::vector<std::vector<float>> profiles(units, std::vector<float>(words, 0));
  for (size_t d = 0; d < documents.documents(); ++d) {
    for (const Entry entry : documents[d]) {
      ++result.reach[entry.word];
      for (uint32_t at = shares.offsets[d]; at < shares.offsets[d + 1]; ++at)
        profiles[shares.units[at]][entry.word] += static_cast<float>(shares.values[at]) / Shares::kWhole;
    }
    co_await work.pause();
  }
  std::vector<int32_t> nodes;
  for (size_t j = 0; j < units; ++j) {
    nodes.push_back(static_cast<int32_t>(j));
    for (uint32_t at = model.offsets[j]; at < model.offsets[j + 1]; ++at)
      result.accounts[at] = model.weight[at] > 0 ? profiles[j][model.word[at]] : 0;
  }
  std::vector<std::vector<double>> gram(units, std::vector<double>(units, 0));
  work.pool().each(units, [&](size_t a, int) {
    for (size_t b = 0; b < units; ++b) {
      for (size_t k = 0; k < words; ++k)
        gram[a][b] += profiles[a][k] * profiles[b][k] / (result.reach[k] + 1);
    }
  });
  for (size_t join = 0; join + 1 < units; ++join) {
    std::tuple<double, size_t, size_t> best{1e300, 0, 0};
    for (size_t a = 0; a < units; ++a) {
      for (size_t b = 0; b < a; ++b) {
        if (nodes[a] < 0 || nodes[b] < 0) continue;
        const double loss = std::sqrt(gram[a][a]) + std::sqrt(gram[b][b]) -
                            std::sqrt(gram[a][a] + gram[b][b] + 2 * gram[a][b]);
        best = std::min(best, {loss, b, a});
      }
    }
    const auto [loss, a, b] = best;
    result.merges.insert(result.merges.end(), {nodes[a], nodes[b]});
    for (size_t j = 0; j < units; ++j) gram[a][j] += gram[b][j];
    for (size_t j = 0; j < units; ++j) gram[j][a] += gram[j][b];
    nodes[a] = static_cast<int32_t>(units + join);
    nodes[b] = -1;
  }
  co_return result;
}

}  // namespace espalier
