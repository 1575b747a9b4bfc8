#pragma once

#include <concepts>
#include <cstdint>
#include <limits>

#include <ingot/kernels/packed_matrix.hpp>
#include <ingot/kernels/quantize.hpp>
#include <ingot/kernels/window3x3.hpp>
#include <ingot/simd/math.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// The limits of a result, as of ReLU6.
struct Bounds {
  float low = std::numeric_limits<float>::lowest();
  float high = std::numeric_limits<float>::max();
  float levels = 0;  ///< The integer that `high` becomes; 0 stands for `unsigned_limit`.
};

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/depthwise3x3-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Filters each channel on its own, adds the bias and clamps; `y` receives the output rows from `first_row` on.
///
/// `x` is `[rows, width, channels]` and holds image row `r` at `r % rows`: the whole image, or a ring of the rows in
/// use. `weights` is an f32 `[channels, 1, 3, 3]`. With integer outputs `bounds.low` must be 0;
/// a matmul takes such bytes with a `centre` of 128.
///
///     depthwise3x3<float>(x, Window3x3::over(height, width, 2), weights, {0, 6}, 0, y);
template <class T>
  requires std::same_as<T, float> || Quantized<T>
void depthwise3x3(GridView<const float> x, const Window3x3& window, const PackedMatrix& weights, Bounds bounds,
                  size_t first_row, GridView<T> y) noexcept {
  const MatrixFormat& format = weights.format;
  INGOT_ASSERT(format.precision == Precision::f32 && format.inputs == 9 && format.outputs == x.extent(2) &&
                   format.outputs == y.extent(2),
               "depthwise3x3 needs an f32 3x3 filter for each channel");
  INGOT_ASSERT((window.stride == 2 || (window.stride == 1 && window.pad_left == 1)) && x.extent(1) == window.width &&
                   y.extent(1) == window.output_width() && first_row + y.extent(0) <= window.output_height(),
               "depthwise3x3: the input or output does not fit the window");
  INGOT_ASSERT(std::is_floating_point_v<T> || bounds.low == 0, "depthwise3x3: integer outputs start at 0");
  if (!y.empty()) INGOT_DISPATCH(depthwise3x3(x, window, weights, bounds, first_row, y));
}

}  // namespace ingot::inline INGOT_ABI
