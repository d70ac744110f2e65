#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace espalier {

/// Checkpoints as bytes. A type lists its state once, in `archive(Archive&)`, for both directions.
class Archive {
 public:
  /// Writes.
  Archive() = default;
  /// Reads.
  explicit Archive(std::span<const uint8_t> bytes) : input_(bytes), reading_(true) {}

  template <class... T>
  void operator()(T&... values) {
    (transfer(values), ...);
  }

  [[nodiscard]] bool reading() const { return reading_; }
  [[nodiscard]] std::vector<uint8_t> bytes() && { return std::move(output_); }

 private:
  template <class T>
  void transfer(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      copy(&value, sizeof value);
    } else {
      value.archive(*this);
    }
  }

  template <class T>
  void transfer(std::vector<T>& values) {
    auto size = static_cast<uint32_t>(values.size());
    transfer(size);
    if (reading_) {
      require(size);
      values.resize(size);
    }
    if constexpr (std::is_trivially_copyable_v<T>) {
      copy(values.data(), size * sizeof(T));
    } else {
      for (T& value : values) transfer(value);
    }
  }

  void require(size_t size) const {
    if (size > input_.size()) throw std::invalid_argument("The checkpoint is cut short.");
  }

  void copy(void* value, size_t size) {
    if (size == 0) return;
    if (reading_) {
      require(size);
      std::memcpy(value, input_.data(), size);
      input_ = input_.subspan(size);
    } else {
      output_.resize(output_.size() + size);
      std::memcpy(&output_[output_.size() - size], value, size);
    }
  }

  std::span<const uint8_t> input_;
  std::vector<uint8_t> output_;
  bool reading_ = false;
};

}  // namespace espalier
