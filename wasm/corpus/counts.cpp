#include "corpus/counts.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace espalier {

Counts::Counts(uint32_t words) : words_(words) {
  if (words > kMaxWords) throw std::invalid_argument("A model can have at most 65,536 words.");
}

void Counts::add(std::span<const uint32_t> words, std::span<const uint32_t> counts) {
  uint64_t length = 0;
  if (words.size() != counts.size()) throw std::invalid_argument("Each word needs one count.");
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] >= words_ || (i > 0 && words[i] <= words[i - 1])) {
      throw std::invalid_argument("A document's words must rise and lie within the vocabulary.");
    }
    length += counts[i];
  }
  if (length > std::numeric_limits<int32_t>::max()) {
    throw std::invalid_argument("A document can have at most 2,147,483,647 tokens.");
  }
  for (size_t i = 0; i < words.size(); ++i) {
    for (uint32_t left = counts[i]; left > 0;) {
      const uint32_t part = std::min<uint32_t>(left, std::numeric_limits<uint16_t>::max());
      entries_.push_back({static_cast<uint16_t>(words[i]), static_cast<uint16_t>(part)});
      left -= part;
    }
  }
  offsets_.push_back(static_cast<uint32_t>(entries_.size()));
  lengths_.push_back(static_cast<uint32_t>(length));
}

Counts Counts::select(std::span<const uint32_t> documents) const {
  Counts chosen(words_);
  size_t entries = 0;
  for (const uint32_t document : documents) entries += (*this)[document].size();
  chosen.reserve(entries);
  for (const uint32_t document : documents) {
    const std::span<const Entry> row = (*this)[document];
    chosen.entries_.insert(chosen.entries_.end(), row.begin(), row.end());
    chosen.offsets_.push_back(static_cast<uint32_t>(chosen.entries_.size()));
    chosen.lengths_.push_back(lengths_[document]);
  }
  return chosen;
}

std::vector<double> Counts::wordTotals() const {
  std::vector<double> totals(words_, 0);
  for (const Entry entry : entries_) totals[entry.word] += entry.count;
  return totals;
}

}  // namespace espalier
