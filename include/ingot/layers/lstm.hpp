#pragma once

#include <ingot/layers/recurrent.hpp>
#include <ingot/tensor/tensor.hpp>

namespace ingot::inline INGOT_ABI {

using LstmConfig = RecurrentConfig;

template <LstmConfig Config>
struct LstmState {
  Tensor<float, Config.layers, Config.hidden> hidden;
  Tensor<float, Config.layers, Config.hidden> cell;

  [[nodiscard]] CellState of(size_t layer) noexcept { return {hidden[layer], cell[layer]}; }

  void reset() noexcept {
    fill(hidden.view(), 0);
    fill(cell.view(), 0);
  }
};

/// `torch.nn.LSTM` in one direction.
template <LstmConfig Config>
using Lstm = Recurrent<Cell::lstm, Config, LstmState<Config>>;

}  // namespace ingot::inline INGOT_ABI
