#pragma once

#include <ingot/simd/math.hpp>
#include <ingot/tensor/view.hpp>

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

}  // namespace ingot::inline INGOT_ABI
