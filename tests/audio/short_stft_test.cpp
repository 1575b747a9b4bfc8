#include <cmath>
#include <numbers>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/audio/short_stft.hpp>

#include "support/conv1d.hpp"
#include "support/errors.hpp"
#include "support/fourier.hpp"
#include "support/streaming.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

/// Makes a model of a layer.
template <class Layer, size_t In, size_t Out>
struct Alone {
  using State = typename Layer::State;
  Layer layer;

  Frames<Out> operator()(Frames<In> x, State& state, Context context) const { return layer(x, state, context); }
};

template <size_t Size, size_t Hop>
void check_short_stft(size_t frames, size_t chunk) {
  CAPTURE(Size, Hop, frames, chunk);
  const std::vector<float> signal = Random().values((frames - 1) * Hop);
  const std::vector<float> padded = reference_pad(signal, 1, Size / 2, Size / 2, Padding::reflect);
  std::vector<double> want;
  for (size_t frame = 0; frame < frames; ++frame) {
    const auto bins = plain_fourier(Size, [&](size_t at) {
      return padded[frame * Hop + at] * std::pow(std::sin(std::numbers::pi * static_cast<double>(at) / Size), 2);
    });
    for (const auto& bin : bins) want.push_back(bin.real());
    for (const auto& bin : bins) want.push_back(bin.imag());
  }
  RandomWeights none(WeightTable{"test"});
  const Weights weights = none.weights();
  const Alone<ShortStft<Size, Hop>, 1, Size + 2> analysis{ShortStft<Size, Hop>(weights)};
  const Alone<InverseShortStft<Size, Hop>, Size + 2, 1> synthesis{InverseShortStft<Size, Hop>(weights)};
  Stream forward(analysis);
  Stream backward(synthesis);
  const std::vector<float> spectrum = stream_in_chunks(forward, signal, chunk);
  CHECK(Difference(spectrum, want).largest < 2e-6);
  CHECK(Difference(stream_in_chunks(backward, spectrum, chunk), signal).largest < 1e-6);
}

}  // namespace

TEST_CASE("ShortStft equals the definition, and its inverse restores the signal up to both ends") {
  for (const size_t frames : {4, 5, 41}) {
    for (const size_t chunk : {1, 3, 200}) {
      check_short_stft<16, 4>(frames, chunk);
      check_short_stft<20, 7>(frames, chunk);
    }
  }
}

}  // namespace ingot::test
