#pragma once

#include <array>

#include <ingot/kernels/gru_cell.hpp>
#include <ingot/layers/product.hpp>
#include <ingot/layers/recurrent.hpp>
#include <ingot/tensor/tensor.hpp>

namespace ingot::inline INGOT_ABI {

using GruConfig = RecurrentConfig;

/// `torch.nn.GRU` in one direction, over a stream, in the precision that the table gives its weights.
template <GruConfig Config>
class Gru {
  static constexpr size_t gates = 3;

 public:
  struct State {
    Tensor<float, Config.layers, Config.hidden> hidden;  ///< PyTorch's `h_0`, and then its `h_n`.
  };

  INGOT_REFUSE_WRONG_SHAPE(Gru, "weight_ih_l0", Shape{gates * Config.hidden, Config.in});
  template <class At>
  Gru(const Weights& weights, At place)
      : layers_(detail::bind_stack<Config, gates>(place, [&]<class Input, class Recurrent>(Input, Recurrent) {
          return Layer{Input::bind(weights), Recurrent::bind(weights),
                       choose_run<Input::inputs, Input::precision, Recurrent::precision>()};
        })) {}

  /// The last layer's hidden state after each frame.
  template <class T, size_t Time, size_t Channels>
    requires channels_match<Channels, Config.in>
  INGOT_INLINE Frames<Config.hidden> operator()(View<T, Time, Channels> x, State& state,
                                                Context context) const noexcept {
    const Frames<Config.hidden> y = context.frames<Config.hidden>(x.extent(0));
    layers_[0].run(layers_[0], x, state.hidden[0], y, context);
    for (size_t index = 1; index < Config.layers; ++index) {
      layers_[index].run(layers_[index], y, state.hidden[index], y, context);
    }
    return y;
  }

 private:
  static constexpr size_t gate_count = gates * Config.hidden;
  using Hidden = View<float, Config.hidden>;

  struct Layer {
    PackedMatrix input;
    PackedMatrix recurrent;
    void (*run)(const Layer&, const MatrixView<const float>& x, Hidden, const Frames<Config.hidden>& y,
                const Context&) noexcept;
  };

  template <size_t Inputs, Precision InputPrecision, Precision RecurrentPrecision>
  static constexpr auto choose_run() noexcept {
    constexpr size_t floats_in_first_cache = 8192;
    if constexpr (InputPrecision == Precision::f32 && RecurrentPrecision == Precision::f32 &&
                  SmallShape{gate_count, Inputs + Config.hidden}.packed_size() <= floats_in_first_cache) {
      return &run_small<Inputs>;
    } else {
      return &run_large<InputPrecision, RecurrentPrecision>;
    }
  }

  template <size_t Inputs>
  static void run_small(const Layer& layer, const MatrixView<const float>& x, Hidden hidden,
                        const Frames<Config.hidden>& y, const Context& context) noexcept {
    if (!context.dry) small_gru<Inputs>(x, layer.input, layer.recurrent, hidden, y);
  }

  template <Precision InputPrecision, Precision RecurrentPrecision>
  static void run_large(const Layer& layer, const MatrixView<const float>& x, Hidden hidden,
                        const Frames<Config.hidden>& y, const Context& context) noexcept {
    const auto scope = context.scope();
    const Frames<gate_count> from_input = context.frames<gate_count>(y.extent(0));
    const Frames<gate_count> from_hidden = context.frames<gate_count>(1);
    linear<InputPrecision>(x, layer.input, {}, from_input, context);
    for (size_t time = 0; time < y.extent(0); ++time) {
      linear<RecurrentPrecision>(hidden.template reshape<1, Config.hidden>(), layer.recurrent, {}, from_hidden,
                                 context);
      if (context.dry) return;
      gru_cell(from_input[time], from_hidden[0], hidden);
      copy(hidden, y[time]);
    }
  }

  std::array<Layer, Config.layers> layers_;
};

}  // namespace ingot::inline INGOT_ABI
