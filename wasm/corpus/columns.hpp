#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace espalier {

/// Binary variables over documents, a bitset each.
class Columns {
 public:
  Columns(size_t variables, size_t documents)
      : variables_(variables),
        documents_(documents),
        stride_((documents + 63) / 64),
        bits_(variables * stride_, 0) {}

  [[nodiscard]] size_t variables() const { return variables_; }
  [[nodiscard]] size_t documents() const { return documents_; }

  [[nodiscard]] std::span<const uint64_t> operator[](size_t variable) const {
    return {bits_.data() + variable * stride_, stride_};
  }

  /// Threads may set bits at once if they keep to different runs of 64 documents.
  void set(size_t variable, size_t document, uint64_t bits = 1) {
    bits_[variable * stride_ + document / 64] |= bits << (document % 64);
  }

  /// The bits of documents 8 * block to 8 * block + 7.
  [[nodiscard]] unsigned byte(size_t variable, size_t block) const {
    return (bits_[variable * stride_ + block / 8] >> (block % 8 * 8)) & 0xff;
  }

  /// In how many documents both are on.
  [[nodiscard]] uint32_t both(size_t a, size_t b) const {
    const uint64_t* first = (*this)[a].data();
    const uint64_t* second = (*this)[b].data();
    uint32_t count = 0;
    for (size_t i = 0; i < stride_; ++i) count += std::popcount(first[i] & second[i]);
    return count;
  }

  template <class Visit>
  void eachDocument(size_t variable, const Visit& visit) const {
    for (size_t i = 0; i < stride_; ++i) {
      for (uint64_t left = bits_[variable * stride_ + i]; left != 0; left &= left - 1) {
        visit(i * 64 + std::countr_zero(left));
      }
    }
  }

 private:
  size_t variables_;
  size_t documents_;
  size_t stride_;
  std::vector<uint64_t> bits_;
};

}  // namespace espalier
