#pragma once

#include <cstdint>

#include <ingot/kernels/gru_cell.hpp>
#include <ingot/kernels/lstm_cell.hpp>
#include <ingot/kernels/small_matmul.hpp>

namespace ingot::inline INGOT_ABI {

enum class Cell : std::uint8_t { gru, lstm };

constexpr size_t gates_of(Cell cell) noexcept { return cell == Cell::gru ? 3 : 4; }

/// What one recurrent layer carries from step to step. Only an LSTM has a `cell`.
struct CellState {
  VectorView<float> hidden;
  VectorView<float> cell{};
};

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/small_recurrent-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// All steps of a recurrent layer whose f32 weights fit the first-level cache, products included. `x` may be `y`.
///
///     small_recurrent<Cell::gru, 8, 16>(x, weight_ih, weight_hh, {hidden}, y);
template <Cell Kind, size_t Inputs, size_t Hidden>
INGOT_INLINE void small_recurrent(const MatrixView<const float>& x, const PackedMatrix& input,
                                  const PackedMatrix& recurrent, const CellState& state,
                                  const Frames<Hidden>& y) noexcept {
  constexpr size_t gates = gates_of(Kind) * Hidden;
  INGOT_ASSERT((SmallShape{gates, Inputs}.fits(input.format) && SmallShape{gates, Hidden}.fits(recurrent.format) &&
                x.extent(1) == Inputs && x.extent(0) == y.extent(0) && state.hidden.size() == Hidden &&
                (Kind == Cell::gru || state.cell.size() == Hidden)),
               "small_recurrent: the shapes do not fit");
  INGOT_DISPATCH(small_recurrent<Kind, Inputs>(x, input, recurrent, state.hidden.data(), state.cell.data(), y));
}

}  // namespace ingot::inline INGOT_ABI
