#pragma once

// The activations of `torch.nn.functional`, on a vector, a sequence or an image. Each returns a new view in scratch.
// Where a layer has an `activation` option, that is faster.

#include <ingot/kernels/activation.hpp>
#include <ingot/layers/positionwise.hpp>

namespace ingot::inline INGOT_ABI {

/// Any `Activation`; `slope` is that of `leaky_relu`.
template <class T, size_t... Shape>
[[nodiscard]] View<float, Shape...> activated(View<T, Shape...> x, Activation activation, Context context,
                                              float slope = 0.01F) noexcept {
  return detail::map_positions(
      x, context, [&](MatrixView<const float> from, MatrixView<float> to) { activate(from, {activation, slope}, to); });
}

#define INGOT_DEFINE_ACTIVATION(name)                                                       \
  template <class T, size_t... Shape>                                                       \
  [[nodiscard]] View<float, Shape...> name(View<T, Shape...> x, Context context) noexcept { \
    return activated(x, Activation::name, context);                                         \
  }

INGOT_DEFINE_ACTIVATION(relu)
INGOT_DEFINE_ACTIVATION(relu6)
INGOT_DEFINE_ACTIVATION(elu)
INGOT_DEFINE_ACTIVATION(sigmoid)
INGOT_DEFINE_ACTIVATION(tanh)
INGOT_DEFINE_ACTIVATION(silu)
INGOT_DEFINE_ACTIVATION(gelu)
INGOT_DEFINE_ACTIVATION(gelu_tanh)
INGOT_DEFINE_ACTIVATION(hardsigmoid)
INGOT_DEFINE_ACTIVATION(hardswish)
INGOT_DEFINE_ACTIVATION(softplus)
INGOT_DEFINE_ACTIVATION(mish)
#undef INGOT_DEFINE_ACTIVATION

template <class T, size_t... Shape>
[[nodiscard]] View<float, Shape...> leaky_relu(View<T, Shape...> x, Context context, float slope = 0.01F) noexcept {
  return activated(x, Activation::leaky_relu, context, slope);
}

}  // namespace ingot::inline INGOT_ABI
