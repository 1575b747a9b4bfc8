#pragma once

#include <ingot/kernels/activation.hpp>

namespace ingot::inline INGOT_ABI {

/// What a layer norm does to a row: `activation((x - mean) / sqrt(variance + epsilon) * weight + bias)`.
struct Normalization {
  const float* weight = nullptr;  ///< One for each channel; null where a normalisation is optional and there is none.
  const float* bias = nullptr;
  float epsilon = 1e-5F;
  Activation activation = Activation::none;

  explicit operator bool() const noexcept { return weight != nullptr; }
};

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/layer_norm-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Normalises one row; `x` and `y` may be the same.
///
///     layer_norm(x[row], {weight.data(), bias.data()}, y[row]);
inline void layer_norm(VectorView<const float> x, const Normalization& norm, VectorView<float> y) noexcept {
  INGOT_ASSERT(x.size() == y.size(), "layer_norm needs views of one shape");
  INGOT_DISPATCH(layer_norm(x.data(), x.size(), norm, y.data()));
  if (norm.activation == Activation::none) return;
  const MatrixView<float> row(y.data(), 1, y.size());
  activate(row, {norm.activation}, row);
}

/// Adds `branch` to `sum`, and normalises that into `y`, which may be either of them.
inline void add_layer_norm(VectorView<const float> branch, VectorView<float> sum, const Normalization& norm,
                           VectorView<float> y) noexcept {
  const MatrixView<float> row(sum.data(), 1, sum.size());
  activate(MatrixView<const float>(branch.data(), 1, branch.size()), {.residual = row}, row);
  layer_norm(sum, norm, y);
}

}  // namespace ingot::inline INGOT_ABI
