#pragma once

// Gated activations. Like `glu`, they work in place on the two halves of the channels, and return the first half.

#include <ingot/kernels/activation.hpp>
#include <ingot/kernels/channelwise.hpp>
#include <ingot/layers/positionwise.hpp>

namespace ingot::inline INGOT_ABI {

template <size_t Channels>
concept channels_are_even = Channels % 2 == 0;

/// `first(a) * second(b)`, where `a, b = x.chunk(2)`.
template <size_t Time, size_t Channels>
  requires channels_are_even<Channels>
View<float, Time, Channels / 2> gated(View<float, Time, Channels> x, Activation first, Activation second,
                                      Context context) noexcept {
  detail::for_each_position(x, x, context, [&](MatrixView<const float> /*from*/, MatrixView<float> both) {
    const MatrixView<float> a = both.channels({0, Channels / 2});
    const MatrixView<float> b = both.channels({Channels / 2, Channels});
    if (first != Activation::none) activate(a, {first}, a);
    if (second != Activation::none) activate(b, {second}, b);
    scale_and_shift(a, b, {}, a);
  });
  return x.template channels<0, Channels / 2>();
}

/// `silu(a) * b`.
template <size_t Time, size_t Channels>
  requires channels_are_even<Channels>
View<float, Time, Channels / 2> swiglu(View<float, Time, Channels> x, Context context) noexcept {
  return gated(x, Activation::silu, Activation::none, context);
}

/// WaveNet's `tanh(a) * sigmoid(b)`.
template <size_t Time, size_t Channels>
  requires channels_are_even<Channels>
View<float, Time, Channels / 2> gated_tanh(View<float, Time, Channels> x, Context context) noexcept {
  return gated(x, Activation::tanh, Activation::sigmoid, context);
}

}  // namespace ingot::inline INGOT_ABI
