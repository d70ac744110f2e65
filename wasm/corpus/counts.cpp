#include "corpus/counts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace espalier {
namespace {

constexpr size_t kGrain = 32;

/// Appends one document's entries, and returns its length.
uint32_t project(Rows rows, size_t row, std::span<const int32_t> matched, std::vector<Entry>& out) {
  const auto first = static_cast<std::ptrdiff_t>(out.size());
  uint64_t length = 0;
  for (size_t at = rows.offsets[row] - rows.offsets[0];
       at < rows.offsets[row + 1] - rows.offsets[0]; ++at) {
    if (rows.ids[at] >= matched.size()) {
      throw std::invalid_argument("A document's words must lie within the vocabulary.");
    }
    const int32_t word = matched[rows.ids[at]];
    if (word < 0) continue;
    length += rows.values[at];
    for (uint32_t left = rows.values[at]; left > 0;) {
      const uint32_t part = std::min<uint32_t>(left, std::numeric_limits<uint16_t>::max());
      out.push_back({static_cast<uint16_t>(word), static_cast<uint16_t>(part)});
      left -= part;
    }
  }
  if (length > std::numeric_limits<int32_t>::max()) {
    throw std::invalid_argument("A document can have at most 2,147,483,647 tokens.");
  }
  const auto rising = [](Entry a, Entry b) { return a.word < b.word; };
  if (!std::is_sorted(out.begin() + first, out.end(), rising)) {
    std::stable_sort(out.begin() + first, out.end(), rising);
  }
  return static_cast<uint32_t>(length);
}

}  // namespace

Counts::Counts(uint32_t words) : words_(words) {
  if (words > kMaxWords) throw std::invalid_argument("A model can have at most 65,536 words.");
}

void Counts::append(Rows rows, std::span<const int32_t> matched, Pool& pool) {
  const auto known = [&](int32_t word) { return word < static_cast<int32_t>(words_); };
  if (rows.offsets.empty() || !std::is_sorted(rows.offsets.begin(), rows.offsets.end()) ||
      rows.offsets.back() - rows.offsets[0] > std::min(rows.ids.size(), rows.values.size()) ||
      !std::all_of(matched.begin(), matched.end(), known)) {
    throw std::invalid_argument("A document's entries lie outside the matrix.");
  }
  const size_t added = rows.offsets.size() - 1;
  const size_t firstRow = rows_.size();
  const size_t firstPart = storage_.size();
  rows_.resize(firstRow + added);
  lengths_.resize(rows_.size());
  storage_.resize(firstPart + (added + kGrain - 1) / kGrain);
  pool.ranges(added, kGrain, [&](size_t begin, size_t end, int) {
    std::vector<Entry> entries;
    entries.reserve(rows.offsets[end] - rows.offsets[begin]);
    size_t starts[kGrain + 1] = {};
    for (size_t row = begin; row < end; ++row) {
      lengths_[firstRow + row] = project(rows, row, matched, entries);
      starts[row - begin + 1] = entries.size();
    }
    entries.shrink_to_fit();
    auto& kept = storage_[firstPart + begin / kGrain];
    kept = std::make_shared<const std::vector<Entry>>(std::move(entries));
    for (size_t i = 0; i < end - begin; ++i) {
      rows_[firstRow + begin + i] = std::span(*kept).subspan(starts[i], starts[i + 1] - starts[i]);
    }
  });
}

Counts Counts::select(std::span<const uint32_t> documents) const {
  Counts chosen(words_);
  chosen.storage_ = storage_;
  for (const uint32_t document : documents) {
    chosen.rows_.push_back(rows_.at(document));
    chosen.lengths_.push_back(lengths_[document]);
  }
  return chosen;
}

double Counts::tokens() const {
  return std::accumulate(lengths_.begin(), lengths_.end(), 0.0);
}

std::vector<double> Counts::wordTotals() const {
  std::vector<double> totals(words_, 0);
  for (const std::span<const Entry> row : rows_) {
    for (const Entry entry : row) totals[entry.word] += entry.count;
  }
  return totals;
}

std::vector<float> Counts::wordDocuments() const {
  std::vector<float> holders(words_, 0);
  for (const std::span<const Entry> row : rows_) {
    for (size_t i = 0; i < row.size(); ++i) {
      if (i == 0 || row[i].word != row[i - 1].word) ++holders[row[i].word];
    }
  }
  return holders;
}

std::vector<float> Counts::idf() const {
  std::vector<float> values = wordDocuments();
  for (float& value : values) value = std::log((static_cast<float>(documents()) + 2) / (value + 1));
  return values;
}

}  // namespace espalier
