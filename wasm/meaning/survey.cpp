#include "meaning/survey.hpp"

namespace espalier {
namespace {

/// A document has a word once, unless it uses it more often than this. Among a few long books, or
/// where all documents have all words, only the counts tell words apart.
constexpr float kMostAsOne = 4;

float usesOf(Entry entry) {
  const float times = static_cast<float>(entry.count) / kMostAsOne;
  return times > 1 ? std::sqrt(times) : 1;
}

}  // namespace

Task<Survey> survey(const Model& model, const Counts& documents, const Sparse& shares, Work& work) {
  const Sparse holders = shares.transposed();
  Survey result{std::vector<float>(model.connections(), 0),
                std::vector<float>(documents.words(), 0)};
  for (size_t d = 0; d < documents.documents(); ++d) {
    for (const Entry entry : documents[d]) result.reach[entry.word] += usesOf(entry);
  }
  const size_t atOnce = size_t{4} * work.pool().size();
  for (size_t first = 0; first < model.units(); first += atOnce) {
    work.pool().each(std::min(atOnce, model.units() - first), [&](size_t i, int) {
      const size_t j = first + i;
      std::vector<float> presence(documents.words(), 0);
      for (const auto [d, share] : holders[j]) {
        for (const Entry entry : documents[d]) presence[entry.word] += share * usesOf(entry);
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
