#pragma once

#include <ingot/kernels/layer_norm.hpp>

#define INGOT_KERNEL <ingot/kernels/rms_norm-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// `y = x / sqrt(mean(x²) + epsilon) * weight` for one row. `weight` may be null, and `x` and `y` the same.
///
///     rms_norm(x[row], weight.data(), 1e-6F, y[row]);
inline void rms_norm(VectorView<const float> x, const float* weight, float epsilon, VectorView<float> y) noexcept {
  INGOT_ASSERT(x.size() == y.size(), "rms_norm needs views of one shape");
  INGOT_DISPATCH(rms_norm(x.data(), x.size(), weight, epsilon, y.data()));
}

}  // namespace ingot::inline INGOT_ABI
