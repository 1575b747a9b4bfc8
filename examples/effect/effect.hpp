#pragma once

#include <ingot/layers/conv1d.hpp>
#include <ingot/layers/gru.hpp>
#include <ingot/layers/linear.hpp>

namespace example {

inline constexpr double sample_rate = 48'000;

/// The network of train.py. Its inputs are the audio, and then any knob.
template <auto& Table>
struct Effect {
  static constexpr std::size_t inputs = Table["conv.weight"].shape[1];
  using Conv = ingot::Conv1d<ingot::ConvConfig{
      .in = inputs, .out = 16, .kernel = 8, .causal = true, .activation = ingot::Activation::tanh}>;
  using Gru = ingot::Gru<ingot::GruConfig{.in = 16, .hidden = 16}>;
  using Out = ingot::Linear<ingot::LinearConfig{.in = 16, .out = 1}>;

  ingot::Weights weights;
  Conv conv{weights, ingot::at<Table, "conv">};
  Gru gru{weights, ingot::at<Table, "gru">};
  Out out{weights, ingot::at<Table, "out">};

  struct State {
    typename Conv::State conv;
    Gru::State gru;
  };

  INGOT_INLINE ingot::Frames<1> operator()(ingot::Frames<inputs> x, State& state, ingot::Context context) const {
    return out(gru(conv(x, state.conv, context), state.gru, context), context);
  }
};

}  // namespace example
