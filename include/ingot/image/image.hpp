#pragma once

#include <cstdint>

#include <ingot/core/arithmetic.hpp>

namespace ingot::inline INGOT_ABI {

/// Borrowed 8-bit pixels: red, green and blue interleaved, the top row first.
struct ImageView {
  static constexpr size_t channels = 3;

  const std::uint8_t* pixels = nullptr;
  size_t width = 0;
  size_t height = 0;
  size_t stride = width * channels;  ///< Bytes from one row to the next.

  [[nodiscard]] constexpr const std::uint8_t* row(size_t y) const noexcept { return pixels + y * stride; }
};

}  // namespace ingot::inline INGOT_ABI
