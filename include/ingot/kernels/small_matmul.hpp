#pragma once

#include <concepts>

#include <ingot/kernels/activation.hpp>
#include <ingot/kernels/packed_matrix.hpp>

namespace ingot::inline INGOT_ABI {

/// The shape of f32 weights `[outputs, inputs, taps]`, as a constant.
struct SmallShape {
  size_t outputs = 0;
  size_t inputs = 0;
  size_t taps = 1;

  [[nodiscard]] constexpr size_t padded_outputs() const noexcept { return round_up(outputs, panel_width); }
  [[nodiscard]] constexpr size_t packed_size() const noexcept { return padded_outputs() * inputs * taps; }

  /// Whether a row takes less time than `matmul` needs to plan its tiles.
  [[nodiscard]] constexpr bool is_small() const noexcept { return packed_size() <= 1024; }

  [[nodiscard]] constexpr bool fits(const MatrixFormat& format) const noexcept {
    return format.precision == Precision::f32 && format.outputs == outputs && format.inputs == inputs * taps;
  }
};

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/small_matmul-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// `matmul` for a few weights, compiled for their shape, so that a call of one row costs only its arithmetic.
/// `input(row, tap)` points to that tap's inputs. The activation is `Then`, and not the epilogue's.
///
///     small_matmul<SmallShape{8, 4}, Activation::relu>([=](size_t row, size_t) { return x[row].data(); }, weights, {},
///     y);
template <SmallShape Shape, Activation Then, std::invocable<size_t, size_t> Input>
INGOT_INLINE void small_matmul(const Input& input, const PackedMatrix& weights, const Epilogue& epilogue,
                               Frames<Shape.outputs> y) noexcept {
  INGOT_ASSERT(Shape.fits(weights.format), "small_matmul: the weights have another shape or precision");
  INGOT_ASSERT(!epilogue.has_residual() || epilogue.residual.extents().all() == y.extents().all(),
               "small_matmul: the residual has the wrong shape");
  INGOT_DISPATCH(small_matmul<Shape, Then>(input, weights, epilogue, y));
}

}  // namespace ingot::inline INGOT_ABI
