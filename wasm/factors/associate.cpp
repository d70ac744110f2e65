#include "factors/associate.hpp"

#include <numeric>

#include "factors/places.hpp"

namespace espalier::factors {
namespace {

/// Uses of each word that stand for its vector.
constexpr float kImagined = 4;
/// They are spread over the groups by size × exp(kSharpness × cosine).
constexpr float kSharpness = 10;
/// A word is raised by the kFirstGroups that it is likeliest in. Other connections need this much
/// evidence, in nats.
constexpr size_t kFirstGroups = 10;
constexpr float kToRaise = 0.8F;
constexpr float kToLower = 2;
/// A weight is this share of its lift. Several units are on at once, and their lifts add up.
constexpr float kOfOwn = 0.7F;
constexpr float kOfOthers = 0.35F;
/// A word's positive weights sum to at most this many times its surprisal. With more, the state in
/// which all its units are on would emit little else, and take all the probability.
constexpr float kRoom = 0.9F;

/// Words by groups: the cosine of each word with the sum of the group's documents.
Dense cosinesOf(const Counts& documents, const Sparse& parts, Dense words, Pool& pool) {
  if (words.rows() == 0) return {documents.words(), parts.columns()};
  const Dense centres = centresOf(sumWords(documents, words, pool), parts);
  for (size_t k = 0; k < words.rows(); ++k) normalise(words.lanes(k));
  return productsOf(words, centres, pool);
}

/// Words by groups, as numbers of documents; and each group's share of all those.
std::pair<Dense, std::vector<float>> tally(const Counts& documents, const Sparse& parts) {
  Dense seen(documents.words(), parts.columns());
  std::vector<float> sizes(parts.columns(), 1e-3F);
  for (size_t d = 0; d < documents.documents(); ++d) {
    for (const auto [j, part] : parts[d]) {
      for (const Entry entry : documents[d]) seen[entry.word][j] += part;
      sizes[j] += part * static_cast<float>(documents[d].size());
    }
  }
  const float entries = std::accumulate(sizes.begin(), sizes.end(), 0.F);
  for (float& size : sizes) size /= entries;
  return {std::move(seen), std::move(sizes)};
}

}  // namespace

std::vector<std::vector<Connection>> associate(const Counts& documents, const Sparse& parts,
                                               const Dense& words, Pool& pool) {
  const size_t groups = parts.columns();
  auto [lifts, shares] = tally(documents, parts);
  Dense sizes(1, groups);
  std::ranges::copy(shares, sizes[0].begin());
  Dense nats = cosinesOf(documents, parts, words, pool);
  std::vector<std::vector<Connection>> mask(groups);
  const std::vector<double> totals = documents.wordTotals();
  const double tokens = documents.tokens();
  std::vector<float> ranked;
  for (uint32_t k = 0; k < documents.words(); ++k) {
    // The word's row of counts becomes its lifts, and that of cosines their evidence.
    const std::span<Lanes> imagined = nats.lanes(k);
    Lanes sum{};
    for (size_t b = 0; b < imagined.size(); ++b)
      sum += imagined[b] = sizes.lanes(0)[b] * simd::exp(kSharpness * imagined[b]);
    const float all = std::accumulate(lifts[k].begin(), lifts[k].end(), kImagined);
    addScaled(lifts.lanes(k), kImagined / simd::sum(sum), imagined);
    for (size_t b = 0; b < imagined.size(); ++b) {
      const Lanes part = lifts.lanes(k)[b] / all;
      const Lanes inside = simd::log((part + 1e-4F) / (sizes.lanes(0)[b] + 1e-4F));
      const Lanes outside = simd::log((1.0001F - part) / (1.0001F - sizes.lanes(0)[b]));
      lifts.lanes(k)[b] = inside - outside;
      nats.lanes(k)[b] = all * simd::max(part * inside + (1.F - part) * outside, Lanes{});
    }
    ranked.assign(lifts[k].begin(), lifts[k].end());
    const auto last = ranked.end() - static_cast<std::ptrdiff_t>(std::min(kFirstGroups, groups));
    std::ranges::nth_element(ranked, last);
    const size_t owner = std::ranges::max_element(lifts[k]) - lifts[k].begin();
    float raised = 0;
    for (size_t j = 0; j < groups; ++j) {
      const float lift = lifts[k][j];
      const bool first = lift > 1e-3F && lift >= *last;
      if (!first && nats[k][j] < (lift > 0 ? kToRaise : kToLower)) continue;
      mask[j].push_back({k, nats[k][j] / static_cast<float>(documents.documents()), lift,
                         j == owner, (j == owner ? kOfOwn : kOfOthers) * lift});
      raised += std::max(0.F, mask[j].back().prior);
    }
    const float room = kRoom * static_cast<float>(std::log((tokens + 2) / (totals[k] + 1)));
    for (size_t j = 0; raised > room && j < groups; ++j) {
      if (!mask[j].empty() && mask[j].back().word == k) mask[j].back().prior *= room / raised;
    }
  }
  return mask;
}

}  // namespace espalier::factors
