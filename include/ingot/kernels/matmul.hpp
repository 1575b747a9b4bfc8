#pragma once

#include <cstdint>
#include <type_traits>

#include <ingot/kernels/activation.hpp>
#include <ingot/kernels/packed_matrix.hpp>
#include <ingot/kernels/pair_products.hpp>
#include <ingot/simd/dot.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// The type of the activations that a matrix of precision `P` multiplies.
template <Precision P>
using ActivationOf = std::conditional_t<P == Precision::f32, float,
                                        std::conditional_t<P == Precision::int16, std::int16_t, std::uint8_t>>;

/// The left side of a product.
///
/// A convolution needs no copy of its input: rows may overlap, and a row may be made of several `taps`, equal runs
/// of elements that lie `tap_stride` apart. A run fills whole words of weights; spare elements may hold
/// anything.
template <Precision P>
struct MatmulInput {
  MatrixView<const ActivationOf<P>> rows;  ///< The first run of each row.
  size_t taps = 1;
  size_t tap_stride = 0;
  float scale = 1;                    ///< What `quantize` returned, if all rows share it.
  const float* row_scales = nullptr;  ///< Or else one for each row.
  int centre = 0;                     ///< Added to each 8-bit activation: 128 for those that run from 0 to 255.
  const std::int32_t* pair_products = nullptr;  ///< Optional: saves finding them again for each of several products.

  [[nodiscard]] MatmulInput part(Range range) const noexcept {
    const auto of_part = [&](auto* per_row) { return per_row == nullptr ? nullptr : per_row + range.begin; };
    return {rows.rows(range), taps, tap_stride, scale, of_part(row_scales), centre, of_part(pair_products)};
  }
};

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/tile_shapes-inl.hpp>
#include <ingot/simd/for_each_target.inc>
#define INGOT_KERNEL <ingot/kernels/matmul_tile-inl.hpp>
#include <ingot/simd/for_each_target.inc>
#define INGOT_KERNEL <ingot/kernels/matmul-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// `y = epilogue(x · weightsᵀ + bias)`: a linear layer, or a convolution over channels-last data.
/// A result depends only on its own row and output, never on how a product is split.
///
///     matmul<Precision::f32>({x}, weights, {.activation = Activation::relu}, y);
template <Precision P>
void matmul(const MatmulInput<P>& x, const PackedMatrix& weights, const Epilogue& epilogue,
            MatrixView<float> y) noexcept {
  const MatrixFormat& format = weights.format;
  INGOT_ASSERT(format.precision == P && x.taps * x.rows.extent(1) == format.steps() * format.inputs_per_step() &&
                   x.rows.extent(1) % format.inputs_per_step() == 0,
               "matmul: the input does not fit the weights");
  INGOT_ASSERT(y.extent(0) == x.rows.extent(0) && y.extent(1) == format.outputs &&
                   (!epilogue.has_residual() || epilogue.residual.extents().all() == y.extents().all()),
               "matmul: the output or the residual has the wrong shape");
  if (y.empty()) return;
  if constexpr (P == Precision::f32) {
    INGOT_DISPATCH(matmul(x, weights, epilogue, y));
  } else {
    INGOT_DISPATCH_DOT(matmul(x, weights, epilogue, y));
  }
}

}  // namespace ingot::inline INGOT_ABI
