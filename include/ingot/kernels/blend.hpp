#pragma once

#include <ingot/simd/dispatch.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/blend-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// `y = x_gain * x + y_gain * y`.
///
///     blend(x, 0.5F, 0.5F, y);  // y becomes the mean of both.
inline void blend(MatrixView<const float> x, float x_gain, float y_gain, MatrixView<float> y) noexcept {
  INGOT_ASSERT(x.extents().all() == y.extents().all(), "blend needs views of one shape");
  INGOT_DISPATCH(blend(x, x_gain, y_gain, y));
}

}  // namespace ingot::inline INGOT_ABI
