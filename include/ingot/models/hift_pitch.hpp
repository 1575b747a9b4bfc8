#pragma once

#include <array>
#include <cmath>

#include <ingot/layers/conv1d.hpp>
#include <ingot/models/hift_table.hpp>

namespace ingot::inline INGOT_ABI::hift {

/// Predicts the pitch of each mel frame, in hertz.
template <size_t Bands, size_t Channels>
class PitchPredictor {
  template <size_t In>
  using Conv = Conv1d<ConvConfig{.in = In, .out = Channels, .kernel = 3, .padding = 1, .activation = Activation::elu}>;

 public:
  struct State {
    typename Conv<Bands>::State input;
    std::array<typename Conv<Channels>::State, pitch_layers - 1> hidden;

    void reset() noexcept {
      input.reset();
      for (auto& layer : hidden) layer.reset();
    }
  };

  static constexpr size_t lag = pitch_layers * Conv<Channels>::lag();

  template <class At>
  PitchPredictor(const Weights& weights, At place)
      : input_(weights, inside<"condnet.0">(place)),
        hidden_{{{weights, inside<"condnet.2">(place)},
                 {weights, inside<"condnet.4">(place)},
                 {weights, inside<"condnet.6">(place)},
                 {weights, inside<"condnet.8">(place)}}},
        classifier_(weights.tensor<1, Channels>(inside<"classifier.weight">(place))[0]),
        bias_(weights.tensor<1>(inside<"classifier.bias">(place))[0]) {}

  Frames<1> operator()(Frames<Bands, const float> mel, State& state, Context context) const noexcept {
    const Frames<1> room = context.frames<1>(mel.extent(0) + (context.last ? lag : 0));
    const auto scope = context.scope();
    Frames<Channels> x = input_(mel, state.input, context);
    for (size_t layer = 0; layer < hidden_.size(); ++layer) x = hidden_[layer](x, state.hidden[layer], context);
    const Frames<1> pitch = room.rows({0, x.extent(0)});
    for (size_t frame = 0; frame < x.extent(0); ++frame) pitch(frame, 0) = classify(x[frame]);
    return pitch;
  }

 private:
  /// In double, because the phase sums up every error of the pitch, and most of that would arise here.
  [[nodiscard]] float classify(View<const float, Channels> features) const noexcept {
    double hertz = bias_;
    for (size_t channel = 0; channel < Channels; ++channel) hertz += double{features[channel]} * classifier_[channel];
    return static_cast<float>(std::abs(hertz));
  }

  Conv<Bands> input_;
  std::array<Conv<Channels>, pitch_layers - 1> hidden_;
  View<const float, Channels> classifier_;
  float bias_;
};

}  // namespace ingot::inline INGOT_ABI::hift
