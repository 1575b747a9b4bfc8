#pragma once

#include <cmath>
#include <string_view>

#include <ingot/import/checkpoint.hpp>

namespace ingot::inline INGOT_ABI::import {

struct WeightAndBias {
  LazyTensor weight;
  LazyTensor bias;
};

/// Folds PyTorch's batch norm `norm` into the layer before it. That layer's bias is a default `LazyTensor` if it has
/// none.
inline Result<WeightAndBias> fold_batch_norm(const Checkpoint& checkpoint, std::string_view norm, double epsilon,
                                             const WeightAndBias& layer) {
  const Shape channels{layer.weight.shape[0]};
  INGOT_TRY(const LazyTensor gamma, checkpoint.tensor(join(norm, ".weight"), channels));
  INGOT_TRY(const LazyTensor beta, checkpoint.tensor(join(norm, ".bias"), channels));
  INGOT_TRY(LazyTensor mean, checkpoint.tensor(join(norm, ".running_mean"), channels));
  INGOT_TRY(const LazyTensor variance, checkpoint.tensor(join(norm, ".running_var"), channels));
  if (layer.bias.shape.rank != 0) {
    INGOT_TRY(mean, combined(mean, layer.bias, std::minus()));
  }
  const auto scale = [epsilon](Values values, const Values& gammas, const Values& variances) {
    for (size_t channel = 0; channel < gammas.size(); ++channel) {
      const double gain = gammas[channel] / std::sqrt(variances[channel] + epsilon);
      const size_t row = values.size() / gammas.size();
      for (float& value : std::span(values).subspan(channel * row, row)) value = static_cast<float>(value * gain);
    }
    return values;
  };
  INGOT_TRY(LazyTensor bias, combined(beta, derive(channels, scale, mean, gamma, variance), std::minus()));
  return WeightAndBias{derive(layer.weight.shape, scale, layer.weight, gamma, variance), std::move(bias)};
}

}  // namespace ingot::inline INGOT_ABI::import
