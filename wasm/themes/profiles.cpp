#include "themes/profiles.hpp"

#include <numeric>

namespace espalier {
namespace {

/// What a product of two meanings counts for, beside one of TF-IDF.
constexpr float kMeaning = 0.2F;

}  // namespace

Task<Profiles> profilesOf(const Sparse& holders, const Counts& documents, const Dense& meanings,
                          Work& work) {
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
  Dense vectors(holders.rows(), documents.words());
  Dense senses(holders.rows(), meanings.columns());
  std::vector<float> sizes(holders.rows(), 0);
  const size_t atOnce = size_t{4} * work.pool().size();
  for (size_t first = 0; first < holders.rows(); first += atOnce) {
    work.pool().each(std::min(atOnce, holders.rows() - first), [&](size_t i, int) {
      const std::span<float> vector = vectors[first + i];
      for (const auto [d, share] : holders[first + i]) {
        const float scale = share / std::sqrt(norms[d]);
        for (const auto [word, count] : documents[d]) vector[word] += scale * damped(count);
        sizes[first + i] += share;
        if (meanings.rows() > 0) addScaled(senses.lanes(first + i), share, meanings.lanes(d));
      }
      for (size_t k = 0; k < vector.size(); ++k) vector[k] *= idf[k];
    });
    co_await work.pause();
  }
  Dense gram = gramOf(vectors, work.pool());
  if (meanings.rows() > 0) {
    const Dense more = gramOf(senses, work.pool());
    for (size_t j = 0; j < gram.rows(); ++j) addScaled(gram.lanes(j), kMeaning, more.lanes(j));
  }
  co_return Profiles{std::move(gram), std::move(sizes), meanings.rows() > 0};
}

Likeness::Likeness(const Profiles& profiles)
    : count_(profiles.sizes.size()), products_(count_ * count_) {
  const Dense& gram = profiles.gram;
  const std::vector<float>& sizes = profiles.sizes;
  const double all = std::accumulate(sizes.begin(), sizes.end(), 1e-9);
  std::vector<double> withMean(count_);
  for (size_t a = 0; a < count_; ++a)
    withMean[a] = std::accumulate(gram[a].begin(), gram[a].end(), 0.0) / all;
  const double mean = std::accumulate(withMean.begin(), withMean.end(), 0.0) / all;
  for (size_t a = 0; a < count_; ++a) {
    for (size_t b = 0; b < count_; ++b) {
      products_[a * count_ + b] =
          gram[a][b] - sizes[a] * withMean[b] - sizes[b] * withMean[a] + mean * sizes[a] * sizes[b];
    }
  }
}

void Likeness::join(size_t a, size_t b) {
  for (size_t j = 0; j < count_; ++j) products_[a * count_ + j] += products_[b * count_ + j];
  for (size_t j = 0; j < count_; ++j) products_[j * count_ + a] += products_[j * count_ + b];
}

}  // namespace espalier
