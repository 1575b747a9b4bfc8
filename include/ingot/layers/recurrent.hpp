#pragma once

#include <array>

#include <ingot/kernels/small_recurrent.hpp>
#include <ingot/layers/product.hpp>
#include <ingot/layers/recurrent_names.hpp>

namespace ingot::inline INGOT_ABI {

/// A stack of recurrent layers in one direction, over a stream, in the precision that the table gives its weights.
/// `Memory` is its state, whose `of(layer)` is a `CellState`.
template <Cell Kind, RecurrentConfig Config, class Memory>
class Recurrent {
  static constexpr size_t gate_count = gates_of(Kind) * Config.hidden;

 public:
  using State = Memory;

  INGOT_REFUSE_WRONG_SHAPE(Recurrent, "weight_ih_l0", Shape{gate_count, Config.in});
  template <class At>
  Recurrent(const Weights& weights, At place)
      : layers_(detail::bind_stack<Config, gates_of(Kind)>(place, [&]<class Input, class Hidden>(Input, Hidden) {
          return Layer{Input::bind(weights), Hidden::bind(weights),
                       choose_run<Input::inputs, Input::precision, Hidden::precision>()};
        })) {}

  /// The last layer's hidden state after each frame.
  template <class T, size_t Time, size_t Channels>
    requires channels_match<Channels, Config.in>
  INGOT_INLINE Frames<Config.hidden> operator()(View<T, Time, Channels> x, State& state,
                                                Context context) const noexcept {
    const Frames<Config.hidden> y = context.frames<Config.hidden>(x.extent(0));
    layers_[0].run(layers_[0], x, state.of(0), y, context);
    for (size_t index = 1; index < Config.layers; ++index) {
      layers_[index].run(layers_[index], y, state.of(index), y, context);
    }
    return y;
  }

 private:
  struct Layer {
    PackedMatrix input;
    PackedMatrix recurrent;
    void (*run)(const Layer&, const MatrixView<const float>& x, const CellState&, const Frames<Config.hidden>& y,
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
  static void run_small(const Layer& layer, const MatrixView<const float>& x, const CellState& state,
                        const Frames<Config.hidden>& y, const Context& context) noexcept {
    if (!context.dry) small_recurrent<Kind, Inputs>(x, layer.input, layer.recurrent, state, y);
  }

  template <Precision InputPrecision, Precision RecurrentPrecision>
  static void run_large(const Layer& layer, const MatrixView<const float>& x, const CellState& state,
                        const Frames<Config.hidden>& y, const Context& context) noexcept {
    const auto scope = context.scope();
    const Frames<gate_count> from_input = context.frames<gate_count>(y.extent(0));
    const Frames<gate_count> from_hidden = context.frames<gate_count>(1);
    const MatrixView<const float> hidden(state.hidden.data(), 1, Config.hidden);
    linear<InputPrecision>(x, layer.input, {}, from_input, context);
    for (size_t time = 0; time < y.extent(0); ++time) {
      linear<RecurrentPrecision>(hidden, layer.recurrent, {}, from_hidden, context);
      if (context.dry) return;
      if constexpr (Kind == Cell::gru) {
        gru_cell(from_input[time], from_hidden[0], state.hidden);
      } else {
        lstm_cell(from_input[time], from_hidden[0], state.cell, state.hidden);
      }
      copy(state.hidden, y[time]);
    }
  }

  std::array<Layer, Config.layers> layers_;
};

}  // namespace ingot::inline INGOT_ABI
