#pragma once

#include <ingot/simd/dispatch.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/pooling-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// The mean of each channel of `x`, which is `[positions, channels]`.
inline void global_average_pool(MatrixView<const float> x, VectorView<float> y) noexcept {
  INGOT_ASSERT(x.extent(0) > 0 && x.extent(1) == y.size(), "pooling needs a position, and an output per channel");
  INGOT_DISPATCH(global_average_pool(x, y));
}

}  // namespace ingot::inline INGOT_ABI
