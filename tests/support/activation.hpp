#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <ingot/kernels/activation.hpp>

namespace ingot::test {

inline constexpr std::array all_activations{
    Activation::none,        Activation::relu,      Activation::relu6,    Activation::leaky_relu, Activation::elu,
    Activation::sigmoid,     Activation::tanh,      Activation::silu,     Activation::gelu_tanh,  Activation::gelu,
    Activation::hardsigmoid, Activation::hardswish, Activation::softplus, Activation::mish};

inline double reference_activation(Activation activation, double x, double slope = 0.01) {
  switch (activation) {
    case Activation::none:
      break;
    case Activation::relu:
      return std::max(x, 0.0);
    case Activation::relu6:
      return std::clamp(x, 0.0, 6.0);
    case Activation::leaky_relu:
      return x > 0 ? x : slope * x;
    case Activation::elu:
      return x > 0 ? x : std::expm1(x);
    case Activation::sigmoid:
      return 1 / (1 + std::exp(-x));
    case Activation::tanh:
      return std::tanh(x);
    case Activation::silu:
      return x / (1 + std::exp(-x));
    case Activation::gelu_tanh:
      return 0.5 * x * (1 + std::tanh(std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x)));
    case Activation::gelu:
      return 0.5 * x * std::erfc(-x / std::numbers::sqrt2);
    case Activation::hardsigmoid:
      return std::clamp(x / 6 + 0.5, 0.0, 1.0);
    case Activation::hardswish:
      return x * reference_activation(Activation::hardsigmoid, x);
    case Activation::softplus:
      return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x)));
    case Activation::mish:
      return x * std::tanh(reference_activation(Activation::softplus, x));
  }
  return x;
}

}  // namespace ingot::test
