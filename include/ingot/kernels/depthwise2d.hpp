#pragma once

#include <ingot/kernels/fold_windows.hpp>
#include <ingot/kernels/packed_matrix.hpp>

#define INGOT_KERNEL <ingot/kernels/depthwise2d-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Filters each channel on its own, with f32 weights `[channels, 1, height, width]` and their bias. `y` receives one
/// `row` of the output. Any window will do; `depthwise3x3` is faster where it fits.
///
///     depthwise2d(image, {{.kernel = 5}, {.kernel = 5}}, weights, row, y[row]);
inline void depthwise2d(GridView<const float> x, const Window2d& window, const PackedMatrix& weights, size_t row,
                        MatrixView<float> y) noexcept {
  const MatrixFormat& format = weights.format;
  INGOT_ASSERT(format.precision == Precision::f32 && format.inputs == window.area() && format.outputs == x.extent(2) &&
                   format.outputs == y.extent(1),
               "depthwise2d needs an f32 filter for each channel");
  INGOT_DISPATCH(depthwise2d(x, window, weights, row, y));
}

}  // namespace ingot::inline INGOT_ABI
