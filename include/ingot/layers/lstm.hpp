#pragma once

#include <array>

#include <ingot/kernels/lstm_cell.hpp>
#include <ingot/layers/product.hpp>
#include <ingot/layers/recurrent.hpp>
#include <ingot/tensor/tensor.hpp>

namespace ingot::inline INGOT_ABI {

using LstmConfig = RecurrentConfig;

/// `torch.nn.LSTM` in one direction, over a stream, in the precision that the table gives its weights.
template <LstmConfig Config>
class Lstm {
  static constexpr size_t gate_count = 4 * Config.hidden;

 public:
  struct State {
    Tensor<float, Config.layers, Config.hidden> hidden;
    Tensor<float, Config.layers, Config.hidden> cell;

    void reset() noexcept {
      fill(hidden.view(), 0);
      fill(cell.view(), 0);
    }
  };

  INGOT_REFUSE_WRONG_SHAPE(Lstm, "weight_ih_l0", Shape{gate_count, Config.in});
  template <class At>
  Lstm(const Weights& weights, At place)
      : layers_(detail::bind_stack<Config, gate_count / Config.hidden>(
            place, [&](auto input, auto recurrent) { return Layer{bind(weights, input), bind(weights, recurrent)}; })) {
  }

  /// The last layer's hidden state after each frame.
  template <class T, size_t Time, size_t Channels>
    requires channels_match<Channels, Config.in>
  Frames<Config.hidden> operator()(View<T, Time, Channels> x, State& state, Context context) const noexcept {
    const Frames<Config.hidden> y = context.frames<Config.hidden>(x.extent(0));
    const auto scope = context.scope();
    const Frames<gate_count> gates = context.frames<gate_count>(x.extent(0));
    for (size_t layer = 0; layer < Config.layers; ++layer) {
      const auto& [input, recurrent] = layers_[layer];
      input(layer == 0 ? MatrixView<const float>(x) : MatrixView<const float>(y), {}, gates, context);
      for (size_t time = 0; time < y.extent(0); ++time) {
        const auto now = gates.rows({time, time + 1});
        recurrent(state.hidden.view().rows({layer, layer + 1}), {.residual = now}, now, context);
        lstm_cell(now[0], state.cell[layer], state.hidden[layer]);
        copy(state.hidden[layer], y[time]);
      }
    }
    return y;
  }

 private:
  struct Product {
    PackedMatrix weights;
    decltype(&linear<Precision::f32>) run;

    void operator()(MatrixView<const float> x, const Epilogue& epilogue, MatrixView<float> y,
                    Context context) const noexcept {
      run(x, weights, epilogue, y, context, {});
    }
  };

  struct Layer {
    Product input;
    Product recurrent;
  };

  template <class Matrix>
  static Product bind(const Weights& weights, Matrix /*matrix*/) {
    return {Matrix::bind(weights), &linear<Matrix::precision>};
  }

  std::array<Layer, Config.layers> layers_;
};

}  // namespace ingot::inline INGOT_ABI
