#include "meaning/survey.hpp"

namespace espalier {

Task<Survey> survey(const Model& model, const Counts& documents, const Sparse& shares, Work& work) {
  const Sparse holders = shares.transposed();
  Survey result{std::vector<float>(model.connections(), 0), documents.wordDocuments()};
  const size_t atOnce = size_t{4} * work.pool().size();
  for (size_t first = 0; first < model.units(); first += atOnce) {
    work.pool().each(std::min(atOnce, model.units() - first), [&](size_t i, int) {
      const size_t j = first + i;
      std::vector<float> presence(documents.words(), 0);
      for (const auto [d, share] : holders[j]) {
        for (const Entry entry : documents[d]) presence[entry.word] += share;
      }
      for (uint32_t at = model.offsets[j]; at < model.offsets[j + 1]; ++at) {
        if (model.weight[at] > 0) result.accounts[at] = presence[model.word[at]];
      }
    });
    work.report(static_cast<double>(first) / static_cast<double>(model.units()));
    co_await work.pause();
  }
  co_return result;
}

}  // namespace espalier
