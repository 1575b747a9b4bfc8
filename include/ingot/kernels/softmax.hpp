#pragma once

#include <ingot/simd/math.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/softmax-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// `y = exp(x) / Σ exp(x)`; `x` and `y` may be the same. An element of minus infinity gets 0,
/// unless all are. Then, or with a NaN or plus infinity among them, all get NaN.
inline void softmax(VectorView<const float> x, VectorView<float> y) noexcept {
  INGOT_ASSERT(x.size() == y.size(), "softmax needs views of one shape");
  INGOT_DISPATCH(softmax(x.data(), x.size(), y.data()));
}

/// The same for each row.
inline void softmax(MatrixView<const float> x, MatrixView<float> y) noexcept {
  INGOT_ASSERT(x.extent(0) == y.extent(0), "softmax needs views of one shape");
  for (size_t row = 0; row < x.extent(0); ++row) softmax(x[row], y[row]);
}

/// `log Σ exp(x)`, so that `x[i] - log_sum_exp(x)` is the logarithm of the softmax.
inline float log_sum_exp(VectorView<const float> x) noexcept { return INGOT_DISPATCH(log_sum_exp(x.data(), x.size())); }

}  // namespace ingot::inline INGOT_ABI
