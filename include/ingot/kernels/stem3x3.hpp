#pragma once

#include <algorithm>
#include <array>

#include <ingot/kernels/matmul.hpp>
#include <ingot/kernels/window2d.hpp>
#include <ingot/kernels/window3x3.hpp>

namespace ingot::inline INGOT_ABI {

inline constexpr size_t max_stem_channels = 4;

namespace detail {

/// Outputs whose window hangs over the edge: their inputs are gathered, with zeros, into rows of their own.
inline void stem_border(GridView<const float> x, const Window3x3& window, const PackedMatrix& weights,
                        Activation activation, size_t row, Range columns, MatrixView<float> y) noexcept {
  constexpr size_t batch = 16;
  const size_t channels = x.extent(2);
  std::array<float, batch * 9 * max_stem_channels> patches;
  for (size_t first = columns.begin; first < columns.end; first += batch) {
    const Range part{first, std::min(first + batch, columns.end)};
    float* next = patches.data();
    for (size_t column = part.begin; column < part.end; ++column) {
      for (size_t tap = 0; tap < 9; ++tap) {
        // A position before the image wraps around, and so lies past its end too.
        const size_t v = row * window.stride + tap / 3 - window.pad_top;
        const size_t u = column * window.stride + tap % 3 - window.pad_left;
        const float* pixel =
            v < window.height && u < window.width ? x.data() + v * x.stride(0) + u * channels : nullptr;
        for (size_t channel = 0; channel < channels; ++channel) *next++ = pixel == nullptr ? 0 : pixel[channel];
      }
    }
    matmul<Precision::f32>({MatrixView<const float>(patches.data(), part.size(), 9 * channels)}, weights, {activation},
                           y.rows(part));
  }
}

}  // namespace detail

/// A full 3x3 convolution over an image of up to 4 channels, as a network's first layer is. `x` is
/// `[height, width, channels]`, `weights` an f32 `[outputs, channels, 3, 3]`; `y` receives the rows from `first_row`
/// on.
///
///     stem3x3(image, Window3x3::over(224, 224, 2), weights, Activation::relu6, 0, y);
inline void stem3x3(GridView<const float> x, const Window3x3& window, const PackedMatrix& weights,
                    Activation activation, size_t first_row, GridView<float> y) noexcept {
  const size_t channels = x.extent(2);
  INGOT_ASSERT(channels <= max_stem_channels && x.stride(1) == channels && x.extent(0) == window.height &&
                   x.extent(1) == window.width && y.extent(1) == window.output_width(),
               "stem3x3: the input or output does not fit the window");
  const auto inner = [&](size_t size, size_t pad) { return WindowAxis{3, window.stride, 1, pad}.inner(size); };
  const Range inner_rows = inner(window.height, window.pad_top);
  for (size_t index = 0; index < y.extent(0); ++index) {
    const size_t row = first_row + index;
    const Range columns =
        row >= inner_rows.begin && row < inner_rows.end ? inner(window.width, window.pad_left) : Range{};
    detail::stem_border(x, window, weights, activation, row, {0, columns.begin}, y[index]);
    detail::stem_border(x, window, weights, activation, row, {columns.end, y.extent(1)}, y[index]);
    if (columns.empty()) continue;
    const float* corner = &x(row * window.stride - window.pad_top, columns.begin * window.stride - window.pad_left, 0);
    const MatrixView<const float> top_taps(corner, {columns.size(), 3 * channels}, {window.stride * channels, 1});
    matmul<Precision::f32>({top_taps, 3, x.stride(0)}, weights, {activation}, y[index].rows(columns));
  }
}

}  // namespace ingot::inline INGOT_ABI
