#pragma once

#include <ingot/simd/math.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/lstm_cell-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// One step of an LSTM after its products: updates `cell` and writes `hidden`. Gates are in PyTorch's order: input,
/// forget, candidate, output.
///
///     lstm_cell(from_input, from_hidden, cell, hidden);  // W_ih · x + b_ih, and W_hh · hidden + b_hh
inline void lstm_cell(VectorView<const float> from_input, VectorView<const float> from_hidden, VectorView<float> cell,
                      VectorView<float> hidden) noexcept {
  INGOT_ASSERT(
      from_input.size() == 4 * cell.size() && from_hidden.size() == 4 * cell.size() && hidden.size() == cell.size(),
      "an LSTM cell has four gates");
  INGOT_DISPATCH(lstm_cell(from_input.data(), from_hidden.data(), cell.size(), cell.data(), hidden.data()));
}

}  // namespace ingot::inline INGOT_ABI
