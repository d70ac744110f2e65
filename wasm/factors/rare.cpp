#include "factors/rare.hpp"

#include <numeric>

#include "core/numbers.hpp"

namespace espalier::factors {
namespace {

/// A document is unexplained if its largest load is below this share of the median document's.
constexpr float kUnexplained = 0.4F;
/// A rare subject's word is in this many such documents, and this share of its documents are such.
constexpr float kFewestDocuments = 3;
constexpr float kOwn = 0.75F;
/// The subject has this many words, and its documents this many of them on average.
constexpr size_t kFewestWords = 5;
constexpr float kWordsToDocument = 2.5F;
/// An owner's word is this many times as common in its documents as in the others.
constexpr float kLeastRaise = 1.4F;

std::vector<uint32_t> unexplainedOf(const Sparse& loads) {
  std::vector<float> largest(loads.rows(), 0);
  for (size_t d = 0; d < loads.rows(); ++d) {
    for (const Cell cell : loads[d]) largest[d] = std::max(largest[d], cell.value);
  }
  std::vector<float> sorted = largest;
  std::ranges::nth_element(sorted, sorted.begin() + std::ssize(sorted) / 2);
  std::vector<uint32_t> rows = firstNumbers(loads.rows());
  std::erase_if(rows,
                [&](uint32_t d) { return largest[d] >= kUnexplained * sorted[sorted.size() / 2]; });
  return rows;
}

}  // namespace

bool addRareSubjects(const Counts& documents, Factors& found) {
  const Counts rest = documents.select(unexplainedOf(found.loads));
  const std::vector<float> all = documents.wordDocuments();
  std::vector<float> own = rest.wordDocuments();
  for (size_t k = 0; k < own.size(); ++k) {
    if (own[k] < std::max(kFewestDocuments, kOwn * all[k])) own[k] = 0;
  }
  // Words that share a document are joined into one set, named by its first word.
  std::vector<uint32_t> sets = firstNumbers(own.size());
  std::vector<uint32_t> firsts;
  for (size_t d = 0; d < rest.documents(); ++d) {
    const size_t before = firsts.size();
    for (const Entry entry : rest[d]) {
      if (own[entry.word] == 0) continue;
      if (firsts.size() == before) firsts.push_back(entry.word);
      const uint32_t from = sets[entry.word];
      const uint32_t into = sets[firsts.back()];
      if (from != into) std::ranges::replace(sets, from, into);
    }
  }
  std::vector<float> holders(own.size(), 0);
  for (const uint32_t word : firsts) ++holders[sets[word]];
  const size_t before = found.words.rows();
  for (uint32_t set = 0; set < sets.size(); ++set) {
    if (holders[set] == 0 || std::ranges::count(sets, set) < kFewestWords) continue;
    const size_t j = found.words.rows();
    found.words.resize(j + 1);
    for (size_t k = 0; k < own.size(); ++k) found.words[j][k] = sets[k] == set ? own[k] : 0;
    const float entries = std::accumulate(found.words[j].begin(), found.words[j].end(), 0.F);
    normalise(found.words.lanes(j));
    if (entries < kWordsToDocument * holders[set]) found.words.resize(j);
  }
  return found.words.rows() > before;
}

void disownCommon(const Counts& documents, const Sparse& holders, std::span<int32_t> owners) {
  const std::vector<float> all = documents.wordDocuments();
  std::vector<float> inside(all.size(), 0);
  for (int32_t j = 0; j < holders.rows(); ++j) {
    for (const Cell holder : holders[j]) {
      for (const Entry entry : documents[holder.column])
        inside[entry.word] += owners[entry.word] == j ? 1 : 0;
    }
  }
  for (size_t k = 0; k < all.size(); ++k) {
    if (owners[k] < 0) continue;
    const auto held = static_cast<float>(holders[owners[k]].size());
    const float others = static_cast<float>(documents.documents()) - held;
    if (inside[k] * others < kLeastRaise * (all[k] - inside[k]) * held) owners[k] = -1;
  }
}

}  // namespace espalier::factors
