#pragma once

#include <ingot/simd/math.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/glu-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// The gated linear unit: the first half of each row times the sigmoid of its second. `y` may be that first half.
///
///     glu(x, x.channels({0, x.extent(1) / 2}));
inline void glu(MatrixView<const float> x, MatrixView<float> y) noexcept {
  INGOT_ASSERT(x.extent(0) == y.extent(0) && x.extent(1) == 2 * y.extent(1), "glu halves the channels");
  INGOT_DISPATCH(glu(x, y));
}

}  // namespace ingot::inline INGOT_ABI
