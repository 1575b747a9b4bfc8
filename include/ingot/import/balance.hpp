#pragma once

#include <cmath>
#include <vector>

#include <ingot/import/batch_norm.hpp>

namespace ingot::inline INGOT_ABI::import {

/// A layer norm, and the linear layer `[outputs, inputs]` that alone reads it.
struct NormAndLayer {
  WeightAndBias norm;
  WeightAndBias layer;
};

namespace detail {

/// For each input, the factor for its weights that makes them as large as the gain that is then left to the norm.
inline Values balancing_factors(const Values& gains, const Values& matrix) {
  std::vector<double> squares(gains.size());
  for (size_t row = 0; row < matrix.size(); row += gains.size()) {
    for (size_t input = 0; input < gains.size(); ++input)
      squares[input] += double{matrix[row + input]} * matrix[row + input];
  }
  constexpr double negligible = 1e-6;
  Values factors(gains.size());
  for (size_t input = 0; input < gains.size(); ++input) {
    const double ratio = (std::abs(gains[input]) + negligible) / (std::sqrt(squares[input]) + negligible);
    factors[input] = static_cast<float>(std::sqrt(ratio));
  }
  return factors;
}

}  // namespace detail

/// An equal pair that loses less to quantisation. The noise of a rounded product grows with the lengths of both its
/// vectors, so the norm's bias moves into the layer's, and each channel's size is shared evenly between the two.
/// That is SmoothQuant (Xiao et al., 2023) with the norm's gain in place of measured activations.
inline NormAndLayer balanced(const NormAndLayer& pair) {
  const auto& [norm, layer] = pair;
  const auto shrink = [](Values gains, const Values& matrix) {
    const Values factors = detail::balancing_factors(gains, matrix);
    for (size_t input = 0; input < gains.size(); ++input) gains[input] /= factors[input];
    return gains;
  };
  const auto grow = [](const Values& gains, Values matrix) {
    const Values factors = detail::balancing_factors(gains, matrix);
    for (size_t row = 0; row < matrix.size(); row += gains.size()) {
      for (size_t input = 0; input < gains.size(); ++input) matrix[row + input] *= factors[input];
    }
    return matrix;
  };
  const auto absorb = [](Values bias, const Values& offsets, const Values& matrix) {
    for (size_t output = 0; output < bias.size(); ++output) {
      double sum = bias[output];
      for (size_t input = 0; input < offsets.size(); ++input)
        sum += double{matrix[output * offsets.size() + input]} * offsets[input];
      bias[output] = static_cast<float>(sum);
    }
    return bias;
  };
  return {.norm = {derive(norm.weight.shape, shrink, norm.weight, layer.weight), zeros(norm.bias.shape)},
          .layer = {derive(layer.weight.shape, grow, norm.weight, layer.weight),
                    derive(layer.bias.shape, absorb, layer.bias, norm.bias, layer.weight)}};
}

}  // namespace ingot::inline INGOT_ABI::import
