#include "factors/bursts.hpp"

#include <numeric>

namespace espalier::factors {
namespace {

/// A document dwells on a word that it repeats, and uses this many times as often as the corpus
/// does.
constexpr double kDwelling = 2.5;
/// A word needs this many such documents.
constexpr size_t kFewestDocuments = 5;

}  // namespace

Bursts findBursts(const Counts& documents, size_t most) {
  Sparse loads;
  if (most == 0) {
    for (size_t d = 0; d < documents.documents(); ++d) loads.append({});
    return {{}, std::move(loads)};
  }
  std::vector<double> rates = documents.wordTotals();
  const double tokens = std::accumulate(rates.begin(), rates.end(), 0.0);
  for (double& rate : rates) rate /= tokens;
  const auto excess = [&](size_t d, Entry entry) {
    return entry.count / (rates[entry.word] * documents.length(d));
  };
  const auto dwells = [&](size_t d, Entry entry) {
    return entry.count > 1 && excess(d, entry) >= kDwelling;
  };
  // In nats a token, as perplexity counts them. A word's first use tells of the rest, and gains
  // nothing itself.
  std::vector<double> gains(rates.size(), 0);
  std::vector<size_t> repeats(rates.size(), 0);
  for (size_t d = 0; d < documents.documents(); ++d) {
    for (const Entry entry : documents[d]) {
      if (!dwells(d, entry)) continue;
      gains[entry.word] += (entry.count - 1) * std::log(excess(d, entry)) / documents.length(d);
      ++repeats[entry.word];
    }
  }
  std::vector<uint32_t> words(rates.size());
  std::iota(words.begin(), words.end(), 0);
  std::erase_if(words, [&](uint32_t k) { return repeats[k] < kFewestDocuments; });
  std::ranges::stable_sort(words, std::greater{}, [&](uint32_t k) { return gains[k]; });
  words.resize(std::min(words.size(), most));

  std::vector<int32_t> place(rates.size(), -1);
  for (int32_t i = 0; i < words.size(); ++i) place[words[i]] = i;
  loads = Sparse(words.size());
  std::vector<Cell> row;
  for (size_t d = 0; d < documents.documents(); ++d) {
    row.clear();
    for (const Entry entry : documents[d]) {
      if (place[entry.word] < 0 || !dwells(d, entry)) continue;
      // A huge count takes several entries.
      const auto burst = static_cast<uint32_t>(place[entry.word]);
      if (row.empty() || row.back().column != burst) row.push_back({burst, 1});
    }
    loads.append(row);
  }
  return {std::move(words), std::move(loads)};
}

}  // namespace espalier::factors
