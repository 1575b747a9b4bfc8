#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// What lies beyond the ends of a sequence, by PyTorch's names. `reflect` mirrors it without repeating the edge.
enum class Padding : std::uint8_t { zeros, reflect, replicate, circular };

/// The frame that any padding but `zeros` shows at `position` of a sequence of `length` frames.
/// PyTorch refuses a sequence that is too short to mirror; here its far edge repeats.
constexpr size_t padded_frame(std::ptrdiff_t position, size_t length, Padding padding) noexcept {
  const auto last = static_cast<std::ptrdiff_t>(length) - 1;
  if (padding == Padding::circular) position = (position % (last + 1) + last + 1) % (last + 1);
  if (padding == Padding::reflect) position = position < 0 ? -position : std::min(position, 2 * last - position);
  return static_cast<size_t>(std::clamp<std::ptrdiff_t>(position, 0, last));
}

/// Copies the rows of `x` to `y` from row `before` on, and pads the rest of `y`. `Pad1d` does this to a stream.
///
///     pad(x, 3, Padding::reflect, y);  // y has 6 rows more than x, for 3 on each side.
inline void pad(MatrixView<const float> x, size_t before, Padding padding, MatrixView<float> y) noexcept {
  const Range inner{before, before + x.extent(0)};
  copy(x, y.rows(inner));
  for (const Range outer : {Range{0, inner.begin}, Range{inner.end, y.extent(0)}}) {
    for (size_t row = outer.begin; row < outer.end; ++row) {
      if (padding == Padding::zeros || inner.empty()) {
        fill(y[row], 0);
      } else {
        copy(x[padded_frame(static_cast<std::ptrdiff_t>(row - before), inner.size(), padding)], y[row]);
      }
    }
  }
}

}  // namespace ingot::inline INGOT_ABI
