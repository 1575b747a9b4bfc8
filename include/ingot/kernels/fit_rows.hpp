#pragma once

#include <cstdint>

#include <ingot/kernels/packed_matrix.hpp>
#include <ingot/simd/dot.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/fit_rows-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Shrinks each row of values from 0 to 32767 just enough for a 16-bit product, and gives the scale that undoes that.
/// A row of small values keeps two bits that a fixed scale would lose.
///
///     fit_rows(x, scales);
///     matmul<Precision::int16>({.rows = x, .row_scales = scales.data()}, weights, {}, y);
inline void fit_rows(MatrixView<std::int16_t> x, VectorView<float> scales) noexcept {
  INGOT_ASSERT(x.extent(0) <= scales.size(), "fit_rows needs room for each row's scale");
  INGOT_DISPATCH(fit_rows(x, scales.data()));
}

}  // namespace ingot::inline INGOT_ABI
