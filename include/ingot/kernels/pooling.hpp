#pragma once

#include <cstdint>
#include <utility>

#include <ingot/kernels/fold_windows.hpp>

namespace ingot::inline INGOT_ABI {

enum class Pooling : std::uint8_t { max, average };

struct PoolWindow {
  Pooling kind = Pooling::max;
  Window2d window;
  bool counts_padding = false;  ///< In an average.
  Size2d counted_after = 0;     ///< How much of the padding at the ends then counts: that of `ceil_mode` does not.

  /// What an average divides by, along one axis of `size` positions.
  [[nodiscard]] constexpr size_t counted(WindowAxis axis, size_t after, size_t size, size_t output) const noexcept {
    if (counts_padding) size += std::exchange(axis.before, 0) + after;
    return axis.taps(output, size).size();
  }
};

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/pooling-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// The sum of each channel of `x`, which is `[rows, columns, channels]`, times `gain`.
///
///     sum_pool(image.rows({0, 2}).slice<1>({0, 2}), 0.25F, y[0][0]);
inline void sum_pool(const GridView<const float>& x, float gain, VectorView<float> y) noexcept {
  INGOT_ASSERT(x.extent(2) == y.size(), "pooling needs an output per channel");
  INGOT_DISPATCH(sum_pool(x, gain, y));
}

/// The largest value of each channel, or a NaN if there is one.
inline void max_pool(const GridView<const float>& x, VectorView<float> y) noexcept {
  INGOT_ASSERT(x.extent(2) == y.size(), "pooling needs an output per channel");
  INGOT_DISPATCH(max_pool(x, y));
}

/// Pools every window of one `row` of the output.
///
///     pool(image, {Pooling::max, {{.kernel = 2, .stride = 2}, {.kernel = 2, .stride = 2}}}, row, y[row]);
inline void pool(const GridView<const float>& x, const PoolWindow& how, size_t row, MatrixView<float> y) noexcept {
  INGOT_ASSERT(x.extent(2) == y.extent(1), "pooling needs an output per channel");
  INGOT_DISPATCH(pool(x, how, row, y));
}

/// A sequence as an image of one row.
template <class T, size_t Time, size_t Channels>
View<T, 1, Time, Channels> as_image(View<T, Time, Channels> x) noexcept {
  return {x.data(), {1, x.extent(0), x.extent(1)}, {x.extent(0) * x.stride(0), x.stride(0), 1}};
}

/// The mean of each channel of `x`, which is `[positions, channels]`.
inline void global_average_pool(MatrixView<const float> x, VectorView<float> y) noexcept {
  INGOT_ASSERT(x.extent(0) > 0, "pooling needs a position");
  sum_pool(as_image(x), 1 / static_cast<float>(x.extent(0)), y);
}

}  // namespace ingot::inline INGOT_ABI
