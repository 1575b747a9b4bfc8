#pragma once

#include <cmath>
#include <string>

#include <ingot/import/checkpoint.hpp>

namespace ingot::inline INGOT_ABI::import {

/// The names of the two tensors that stand for a normalised weight: lengths g, and directions v.
struct WeightNormNames {
  std::string lengths;
  std::string directions;
};

/// PyTorch has saved them in two ways. Absent if `weight` is not stored so.
inline std::optional<WeightNormNames> weight_norm_names(const Checkpoint& checkpoint, std::string_view weight) {
  const size_t leaf = weight.rfind('.') + 1;
  const std::string parametrized = join(weight.substr(0, leaf), "parametrizations.", weight.substr(leaf), ".original");
  for (const WeightNormNames& names : {WeightNormNames{parametrized + "0", parametrized + "1"},
                                       WeightNormNames{join(weight, "_g"), join(weight, "_v")}}) {
    if (checkpoint.contains(names.lengths) || checkpoint.contains(names.directions)) return names;
  }
  return std::nullopt;
}

/// The tensor called `weight`, or else g·v/‖v‖ for each index of the first axis, if it is stored with weight norm.
inline Result<LazyTensor> folded_weight(const Checkpoint& checkpoint, std::string_view weight) {
  const std::optional<WeightNormNames> names = weight_norm_names(checkpoint, weight);
  if (!names) return checkpoint.tensor(weight);
  INGOT_TRY(const LazyTensor directions, checkpoint.tensor(names->directions));
  INGOT_TRY(const LazyTensor lengths, checkpoint.tensor(names->lengths, {directions.shape[0]}));
  const auto fold = [](Values values, const Values& wanted) {
    for (size_t index = 0; index < wanted.size(); ++index) {
      const size_t size = values.size() / wanted.size();
      const std::span<float> row = std::span(values).subspan(index * size, size);
      double squares = 0;
      for (const double value : row) squares += value * value;
      const double gain = wanted[index] / std::sqrt(squares);
      for (float& value : row) value = static_cast<float>(value * gain);
    }
    return values;
  };
  return derive(directions.shape, fold, directions, lengths);
}

}  // namespace ingot::inline INGOT_ABI::import
