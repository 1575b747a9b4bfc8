#pragma once

#include <algorithm>

#include <ingot/core/arithmetic.hpp>

namespace ingot::inline INGOT_ABI {

/// Where a 3x3 filter lies on an image, which is surrounded by zeros.
struct Window3x3 {
  size_t height = 0;  ///< Of the input.
  size_t width = 0;
  size_t stride = 1;    ///< 1 or 2.
  size_t pad_top = 1;   ///< 1, or 0 at a stride of 2.
  size_t pad_left = 1;  ///< Likewise.

  /// PyTorch's `padding=1`, or TensorFlow's SAME, which pads an even size on the far side alone at a stride of 2.
  static constexpr Window3x3 over(size_t height, size_t width, size_t stride, bool same_padding = false) noexcept {
    const auto pad = [&](size_t size) -> size_t { return same_padding && stride == 2 ? size % 2 : 1; };
    return {height, width, stride, pad(height), pad(width)};
  }

  [[nodiscard]] constexpr size_t output_height() const noexcept { return divide_up(height, stride); }
  [[nodiscard]] constexpr size_t output_width() const noexcept { return divide_up(width, stride); }

  /// The rows of the image that some output rows read.
  [[nodiscard]] constexpr Range input_rows(Range output) const noexcept {
    return {std::max(output.begin * stride, pad_top) - pad_top,
            std::min(height, (output.end - 1) * stride + 3 - pad_top)};
  }
};

}  // namespace ingot::inline INGOT_ABI
