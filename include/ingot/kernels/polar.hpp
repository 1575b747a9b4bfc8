#pragma once

#include <ingot/simd/math.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/polar-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// The head of an iSTFTNet. A row of `x` is two halves, a and b; a bin has the magnitude `min(exp(a), largest)` and the
/// phase `sin(b)`. A row of `y` is the real parts, then the imaginary ones. `x` and `y` may be the same.
///
///     log_polar_to_complex(x, 100, x);
inline void log_polar_to_complex(MatrixView<const float> x, float largest, MatrixView<float> y) noexcept {
  INGOT_ASSERT(x.extents().all() == y.extents().all() && x.extent(1) % 2 == 0,
               "log_polar_to_complex needs views of one shape, and rows of two halves");
  INGOT_DISPATCH(log_polar_to_complex(x, largest, y));
}

}  // namespace ingot::inline INGOT_ABI
