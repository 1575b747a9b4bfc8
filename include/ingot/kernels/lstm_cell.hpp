#pragma once

#include <ingot/simd/math.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/lstm_cell-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// One step of an LSTM after its products: updates `cell` and writes `hidden`. `gates` are in PyTorch's order, which
/// is input, forget, candidate, output.
///
///     lstm_cell(gates[t], cell, hidden);  // gates[t] = W_ih · x[t] + b_ih + W_hh · hidden + b_hh
inline void lstm_cell(VectorView<const float> gates, VectorView<float> cell, VectorView<float> hidden) noexcept {
  INGOT_ASSERT(gates.size() == 4 * cell.size() && hidden.size() == cell.size(), "an LSTM cell has four gates");
  INGOT_DISPATCH(lstm_cell(gates.data(), cell.size(), cell.data(), hidden.data()));
}

}  // namespace ingot::inline INGOT_ABI
