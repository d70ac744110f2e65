#include "meaning/survey.hpp"

#include "meaning/themes.hpp"

namespace espalier {
namespace {

/// What the documents of each row of `holders` hold, each counting by its value there.
struct Profiles {
  /// By row and word: the documents that have the word.
  Dense presence;
  /// By row and word: their TF-IDF vectors, each of length 1.
  Dense vectors;
  /// The documents themselves.
  std::vector<float> sizes;
};

Task<Profiles> profilesOf(const Sparse& holders, const Counts& documents, Work& work) {
  const std::vector<float> idf = documents.idf();
  std::vector<float> norms(documents.documents(), 0);
  work.pool().ranges(norms.size(), 256, [&](size_t begin, size_t end, int) {
    for (size_t d = begin; d < end; ++d) {
      for (const auto [word, count] : documents[d]) {
        const float value = idf[word] * damped(count);
        norms[d] += value * value;
      }
    }
  });
  const Dense zeros(holders.rows(), documents.words());
  Profiles result{zeros, zeros, std::vector<float>(holders.rows(), 0)};
  const size_t atOnce = size_t{4} * work.pool().size();
  for (size_t first = 0; first < holders.rows(); first += atOnce) {
    work.pool().each(std::min(atOnce, holders.rows() - first), [&](size_t i, int) {
      const std::span<float> presence = result.presence[first + i];
      const std::span<float> vector = result.vectors[first + i];
      for (const auto [d, share] : holders[first + i]) {
        const float scale = share / std::sqrt(norms[d]);
        for (const auto [word, count] : documents[d]) {
          presence[word] += share;
          vector[word] += scale * damped(count);
        }
        result.sizes[first + i] += share;
      }
      for (size_t k = 0; k < vector.size(); ++k) vector[k] *= idf[k];
    });
    work.report(static_cast<double>(first) / static_cast<double>(holders.rows()));
    co_await work.pause();
  }
  co_return result;
}

}  // namespace

Task<Survey> survey(const Model& model, const Counts& documents, const Sparse& shares, Work& work) {
  const Sparse holders = shares.transposed();
  const Profiles profiles = co_await profilesOf(holders, documents, work);
  Survey result{std::vector<float>(model.connections(), 0), documents.wordDocuments(), {}};
  for (size_t j = 0; j < model.units(); ++j) {
    for (uint32_t at = model.offsets[j]; at < model.offsets[j + 1]; ++at) {
      if (model.weight[at] > 0) result.accounts[at] = profiles.presence[j][model.word[at]];
    }
  }
  result.merges = learnThemes(gramOf(profiles.vectors, work.pool()), profiles.sizes, work.pool());
  co_return result;
}

}  // namespace espalier
