#pragma once

#include <ingot/kernels/small_matmul.hpp>

#define INGOT_KERNEL <ingot/kernels/gru_cell-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// One step of a GRU after its products: updates `hidden`. Gates are in PyTorch's order: reset, update, candidate.
///
///     gru_cell(from_input, from_hidden, hidden);  // W_ih · x + b_ih, and W_hh · hidden + b_hh
inline void gru_cell(VectorView<const float> from_input, VectorView<const float> from_hidden,
                     VectorView<float> hidden) noexcept {
  INGOT_ASSERT(from_input.size() == 3 * hidden.size() && from_hidden.size() == 3 * hidden.size(),
               "a GRU cell has three gates");
  INGOT_DISPATCH(gru_cell(from_input.data(), from_hidden.data(), hidden.size(), hidden.data()));
}

/// All steps of a GRU layer whose f32 weights fit the first-level cache, products included. `x` may be `y`.
///
///     small_gru<8, 16>(x, weight_ih, weight_hh, hidden, y);
template <size_t Inputs, size_t Hidden>
INGOT_INLINE void small_gru(const MatrixView<const float>& x, const PackedMatrix& input, const PackedMatrix& recurrent,
                            View<float, Hidden> hidden, const Frames<Hidden>& y) noexcept {
  INGOT_ASSERT((SmallShape{3 * Hidden, Inputs}.fits(input.format) && x.extent(1) == Inputs &&
                SmallShape{3 * Hidden, Hidden}.fits(recurrent.format) && x.extent(0) == y.extent(0)),
               "small_gru: the shapes do not fit");
  INGOT_DISPATCH(small_gru<Inputs, Hidden>(x, input, recurrent, hidden.data(), y));
}

}  // namespace ingot::inline INGOT_ABI
