#pragma once

#include <algorithm>

#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// An option for both axes of an image, written as in PyTorch: `3`, or `{3, 5}` for height and width.
struct Size2d {
  size_t height;
  size_t width;

  constexpr Size2d(size_t both) noexcept : Size2d(both, both) {}
  constexpr Size2d(size_t rows, size_t columns) noexcept : height(rows), width(columns) {}

  [[nodiscard]] constexpr size_t area() const noexcept { return height * width; }
  friend constexpr bool operator==(Size2d, Size2d) = default;
};

/// How a window moves along one axis.
struct WindowAxis {
  size_t kernel = 1;
  size_t stride = 1;
  size_t dilation = 1;
  size_t before = 0;  ///< Padding.
  size_t after = 0;

  [[nodiscard]] constexpr size_t span() const noexcept { return (kernel - 1) * dilation + 1; }

  /// The windows over `size` positions; a dynamic extent stays one.
  [[nodiscard]] constexpr size_t outputs(size_t size) const noexcept {
    if (size == dynamic_extent) return size;
    return size == 0 || before + size + after < span() ? 0 : (before + size + after - span()) / stride + 1;
  }

  /// A position in the padding before the axis wraps around, and so lies past its end too.
  [[nodiscard]] constexpr size_t position(size_t output, size_t tap) const noexcept {
    return output * stride + tap * dilation - before;
  }

  /// The taps of a window that fall on the `size` positions, and not on the padding.
  [[nodiscard]] constexpr Range taps(size_t output, size_t size) const noexcept {
    Range inside{0, kernel};
    while (!inside.empty() && position(output, inside.begin) >= size) ++inside.begin;
    while (!inside.empty() && position(output, inside.end - 1) >= size) --inside.end;
    return inside;
  }

  /// The outputs whose windows touch no padding.
  [[nodiscard]] constexpr Range inner(size_t size) const noexcept {
    const size_t first = divide_up(before, stride);
    return {first, before + size < span() ? first : std::max(first, (before + size - span()) / stride + 1)};
  }
};

/// What one window sees of an image: `pixels` lie under these rows and columns of its kernel.
struct Patch {
  GridView<const float> pixels;
  Range rows;
  Range columns;
};

/// How a window moves over an image `[height, width, channels]`.
struct Window2d {
  WindowAxis rows;
  WindowAxis columns;

  [[nodiscard]] constexpr size_t area() const noexcept { return rows.kernel * columns.kernel; }

  [[nodiscard]] INGOT_INLINE Patch patch(const GridView<const float>& x, size_t row, size_t column) const noexcept {
    const Range down = rows.taps(row, x.extent(0));
    const Range across = columns.taps(column, x.extent(1));
    const float* corner = x.data();
    if (!down.empty() && !across.empty()) {
      corner += rows.position(row, down.begin) * x.stride(0) + columns.position(column, across.begin) * x.stride(1);
    }
    const GridView<const float> pixels(corner, {down.size(), across.size(), x.extent(2)},
                                       {rows.dilation * x.stride(0), columns.dilation * x.stride(1), 1});
    return {pixels, down, across};
  }
};

/// An image, channels last: `[height, width, Channels]`.
template <size_t Channels, class T = float>
using Pixels = View<T, dynamic_extent, dynamic_extent, Channels>;

/// Holds if an extent is dynamic, or with its padding at least as large as the window.
template <size_t Extent, size_t Padding, size_t Span>
concept window_fits = (Extent == dynamic_extent ? Span : Extent + Padding) >= Span;

template <size_t Height, size_t Width, Window2d Window>
concept image_fits = window_fits<Height, Window.rows.before + Window.rows.after, Window.rows.span()> &&
                     window_fits<Width, Window.columns.before + Window.columns.after, Window.columns.span()>;

}  // namespace ingot::inline INGOT_ABI
