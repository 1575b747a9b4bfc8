#pragma once

#include <ingot/simd/math.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/snake-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// `y = x + gain * sin²(π * frequency * x)`, with a frequency and a gain for each channel; `x` and `y` may be the same.
/// Snake has the frequency α/π and the gain 1/α.
///
///     snake(x, frequencies, gains, x);
inline void snake(MatrixView<const float> x, VectorView<const float> frequencies, VectorView<const float> gains,
                  MatrixView<float> y) noexcept {
  INGOT_ASSERT(
      x.extents().all() == y.extents().all() && frequencies.size() == x.extent(1) && gains.size() == x.extent(1),
      "snake needs views of one shape, and a frequency and a gain for each channel");
  INGOT_DISPATCH(snake(x, frequencies.data(), gains.data(), y));
}

}  // namespace ingot::inline INGOT_ABI
