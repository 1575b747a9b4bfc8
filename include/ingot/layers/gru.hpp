#pragma once

#include <ingot/layers/recurrent.hpp>
#include <ingot/tensor/tensor.hpp>

namespace ingot::inline INGOT_ABI {

using GruConfig = RecurrentConfig;

template <GruConfig Config>
struct GruState {
  Tensor<float, Config.layers, Config.hidden> hidden;  ///< PyTorch's `h_0`, and then its `h_n`.

  [[nodiscard]] CellState of(size_t layer) noexcept { return {hidden[layer]}; }
};

/// `torch.nn.GRU` in one direction.
template <GruConfig Config>
using Gru = Recurrent<Cell::gru, Config, GruState<Config>>;

}  // namespace ingot::inline INGOT_ABI
