#pragma once

#include <cstdint>
#include <string_view>

#include <ingot/core/config.hpp>

namespace ingot::inline INGOT_ABI::import {

/// Reads fields one after another. Past the end it gives zeros and empty text, and `overran` turns true.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) noexcept : rest_(bytes) {}

  std::string_view take(std::uint64_t count) noexcept {
    if (count > rest_.size()) {
      overran_ = true;
      return rest_ = rest_.substr(rest_.size());
    }
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  template <class T>
  T read() noexcept {
    T value{};
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

  /// Bytes that follow their own count.
  template <class Count>
  std::string_view counted() noexcept {
    return take(read<Count>());
  }

  std::string_view line() noexcept {
    const std::string_view text = take(rest_.find('\n'));
    take(1);
    return text;
  }

  [[nodiscard]] std::string_view rest() const noexcept { return rest_; }
  [[nodiscard]] bool overran() const noexcept { return overran_; }

 private:
  std::string_view rest_;
  bool overran_ = false;
};

}  // namespace ingot::inline INGOT_ABI::import
