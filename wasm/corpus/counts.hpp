#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace espalier {

/// One word of one document. Four bytes, so that the largest corpora fit in a tab.
struct Entry {
  uint16_t word;
  uint16_t count;
};

/// Documents by words, sparse. A document's entries are in rising order of word; a count above
/// 65,535 takes several neighbouring entries.
class Counts {
 public:
  static constexpr uint32_t kMaxWords = 65'536;

  explicit Counts(uint32_t words = 0);

  void reserve(size_t entries) { entries_.reserve(entries); }

  /// Appends a document. Throws unless its words rise and are in range.
  void add(std::span<const uint32_t> words, std::span<const uint32_t> counts);

  [[nodiscard]] uint32_t words() const { return words_; }
  [[nodiscard]] uint32_t documents() const { return static_cast<uint32_t>(lengths_.size()); }
  [[nodiscard]] size_t entries() const { return entries_.size(); }
  [[nodiscard]] uint32_t length(size_t document) const { return lengths_[document]; }

  [[nodiscard]] std::span<const Entry> operator[](size_t document) const {
    return {entries_.data() + offsets_[document], entries_.data() + offsets_[document + 1]};
  }

  /// The given documents, in the given order.
  [[nodiscard]] Counts select(std::span<const uint32_t> documents) const;

  /// Tokens of each word.
  [[nodiscard]] std::vector<double> wordTotals() const;

 private:
  uint32_t words_;
  std::vector<uint32_t> offsets_{0};
  std::vector<uint32_t> lengths_;
  std::vector<Entry> entries_;
};

}  // namespace espalier
