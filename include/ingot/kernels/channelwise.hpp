#pragma once

// Kernels that treat each channel of `[positions, channels]` on its own. Their `x` and `y` may be the same.

#include <ingot/simd/dispatch.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/channelwise-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// `y = x * scale + shift`. Each of the two has a row for every row of `x`, or one for all; `shift` may have no data.
///
///     scale_and_shift(x, gate, {}, y);  // y = x * gate
inline void scale_and_shift(MatrixView<const float> x, MatrixView<const float> scale, MatrixView<const float> shift,
                            MatrixView<float> y) noexcept {
  const auto fits = [&](MatrixView<const float> rows) {
    return rows.extent(1) == x.extent(1) && (rows.extent(0) == x.extent(0) || rows.extent(0) == 1);
  };
  INGOT_ASSERT(x.extents().all() == y.extents().all() && fits(scale) && (shift.data() == nullptr || fits(shift)),
               "scale_and_shift needs views of one shape, or a single row of scales or shifts");
  INGOT_DISPATCH(scale_and_shift(x, scale, shift, y));
}

/// A leaky ReLU with a slope for each channel.
///
///     prelu(x, slopes, x);
inline void prelu(MatrixView<const float> x, VectorView<const float> slopes, MatrixView<float> y) noexcept {
  INGOT_ASSERT(x.extents().all() == y.extents().all() && slopes.size() == x.extent(1),
               "prelu needs views of one shape, and a slope for each channel");
  INGOT_DISPATCH(prelu(x, slopes.data(), y));
}

/// Adds each channel's values to `sums`, and their squares to `squares`. In doubles, a variance taken from these does
/// not cancel.
///
///     add_moments(x, sums, squares);
inline void add_moments(MatrixView<const float> x, VectorView<double> sums, VectorView<double> squares) noexcept {
  INGOT_ASSERT(sums.size() == x.extent(1) && squares.size() == x.extent(1), "add_moments needs sums for each channel");
  INGOT_DISPATCH(add_moments(x, sums.data(), squares.data()));
}

}  // namespace ingot::inline INGOT_ABI
