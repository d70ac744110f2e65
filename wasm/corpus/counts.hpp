#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/pool.hpp"

namespace espalier {

/// One word of one document. Four bytes, so that the largest corpora fit in a tab.
struct Entry {
  uint16_t word;
  uint16_t count;
};

/// ln(1 + count): a word's tenth use in a document says less than its first.
inline float damped(uint32_t count) {
  static const std::array<float, 64> kSmall = [] {
    std::array<float, 64> table{};
    for (size_t i = 0; i < table.size(); ++i) table[i] = std::log1p(static_cast<float>(i));
    return table;
  }();
  return count < kSmall.size() ? kSmall[count] : std::log1p(static_cast<float>(count));
}

/// Documents over some other vocabulary. Document d owns positions offsets[d] up to offsets[d + 1]
/// of `ids` and `values`, counted from offsets[0].
struct Rows {
  std::span<const uint32_t> offsets;
  std::span<const uint32_t> ids;
  std::span<const uint32_t> values;
};

/// Documents by words, sparse. A document's entries are in rising order of word; a count above
/// 65,535 takes several neighbouring entries. Copies and selections share their entries.
class Counts {
 public:
  static constexpr uint32_t kMaxWords = 65'536;

  explicit Counts(uint32_t words = 0);

  /// Appends documents. `matched` gives the word for each of their ids, or -1 to leave it out.
  void append(Rows rows, std::span<const int32_t> matched, Pool& pool);

  [[nodiscard]] uint32_t words() const { return words_; }
  [[nodiscard]] uint32_t documents() const { return static_cast<uint32_t>(lengths_.size()); }
  [[nodiscard]] uint32_t length(size_t document) const { return lengths_[document]; }
  [[nodiscard]] const std::vector<uint32_t>& lengths() const { return lengths_; }
  [[nodiscard]] std::span<const Entry> operator[](size_t document) const { return rows_[document]; }

  /// The given documents, in the given order.
  [[nodiscard]] Counts select(std::span<const uint32_t> documents) const;

  [[nodiscard]] double tokens() const;
  /// Tokens of each word.
  [[nodiscard]] std::vector<double> wordTotals() const;
  /// How many documents have each word.
  [[nodiscard]] std::vector<float> wordDocuments() const;
  /// Each word's inverse document frequency, smoothed so that it is always positive.
  [[nodiscard]] std::vector<float> idf() const;

 private:
  uint32_t words_;
  std::vector<std::span<const Entry>> rows_;
  std::vector<uint32_t> lengths_;
  std::vector<std::shared_ptr<const std::vector<Entry>>> storage_;
};

}  // namespace espalier
