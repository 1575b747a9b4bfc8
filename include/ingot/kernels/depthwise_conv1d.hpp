#pragma once

#include <ingot/kernels/packed_matrix.hpp>
#include <ingot/simd/dispatch.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/depthwise_conv1d-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Filters each channel on its own over time: `y[t] = bias + Σ weights[tap] * x[t + tap]`. `weights` is an f32
/// `[channels, 1, taps]`, and `x` includes its padding, so it has `taps - 1` more rows than `y`.
///
///     depthwise_conv1d(padded.rows({0, y.extent(0) + 8}), nine_taps, y);
inline void depthwise_conv1d(MatrixView<const float> x, const PackedMatrix& weights, MatrixView<float> y) noexcept {
  const MatrixFormat& format = weights.format;
  INGOT_ASSERT(format.precision == Precision::f32 && format.outputs == x.extent(1) && format.outputs == y.extent(1) &&
                   x.extent(0) + 1 == y.extent(0) + format.inputs,
               "depthwise_conv1d needs an f32 filter for each channel, and an input as long as its windows");
  INGOT_DISPATCH(depthwise_conv1d(x, weights, y));
}

}  // namespace ingot::inline INGOT_ABI
