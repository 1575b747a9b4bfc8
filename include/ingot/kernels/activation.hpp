#pragma once

#include <cstdint>
#include <limits>

#include <ingot/simd/math.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// `leaky_relu` has the slope of its `Epilogue`; `elu` has an alpha of 1.
enum class Activation : std::uint8_t {
  none,
  relu,
  relu6,
  leaky_relu,
  elu,
  sigmoid,
  tanh,
  silu,
  gelu_tanh,
  gelu,
  hardsigmoid,
  hardswish,
  softplus,
  mish
};

/// What a kernel does to a result before it stores it: `residual + gain * activation(result)`.
struct Epilogue {
  Activation activation = Activation::none;
  float slope = 0.01F;
  MatrixView<const float> residual{};  ///< None if it has no data. It may be the output itself.
  float gain = 1;                      ///< Applies only with a residual.

  [[nodiscard]] bool has_residual() const noexcept { return residual.data() != nullptr; }

  /// The epilogue of a part of the output.
  [[nodiscard]] Epilogue part(Range rows, Range channels) const noexcept {
    return {activation, slope, has_residual() ? residual.rows(rows).channels(channels) : residual, gain};
  }
};

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/activation-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Applies an epilogue on its own; `x` and `y` may be the same.
///
///     activate(x, {.activation = Activation::silu}, x);
///     activate(branch, {.residual = x}, x);  // x += branch
inline void activate(MatrixView<const float> x, const Epilogue& epilogue, MatrixView<float> y) noexcept {
  INGOT_ASSERT(x.extents().all() == y.extents().all(), "activate needs views of one shape");
  INGOT_DISPATCH(activate(x, epilogue, y));
}

}  // namespace ingot::inline INGOT_ABI
