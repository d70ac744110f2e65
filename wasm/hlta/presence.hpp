#pragma once

#include <span>
#include <vector>

#include "core/pool.hpp"
#include "corpus/columns.hpp"

namespace espalier::hlta {

/// The inputs of one level, both by variable and by document.
class Presence {
 public:
  Presence(Columns bits, Pool& pool);

  [[nodiscard]] const Columns& columns() const { return columns_; }
  [[nodiscard]] size_t variables() const { return columns_.variables(); }
  [[nodiscard]] size_t documents() const { return columns_.documents(); }
  [[nodiscard]] uint32_t ones(size_t variable) const { return ones_[variable]; }

  /// The variables that are on in a document.
  [[nodiscard]] std::span<const uint16_t> row(size_t document) const {
    return {on_.data() + offsets_[document], on_.data() + offsets_[document + 1]};
  }

  /// Sets out[x] to the number of documents that have both x and `variable`.
  void cooccurrences(size_t variable, std::span<uint32_t> out) const;

  /// How many documents show each pattern of up to four variables; the first is the lowest bit.
  [[nodiscard]] std::vector<float> patterns(std::initializer_list<uint32_t> variables) const;

 private:
  Columns columns_;
  std::vector<uint32_t> ones_;
  std::vector<uint32_t> offsets_;
  std::vector<uint16_t> on_;
};

}  // namespace espalier::hlta
