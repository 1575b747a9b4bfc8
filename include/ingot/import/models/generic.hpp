#pragma once

#include <ingot/import/labels.hpp>
#include <ingot/import/plan.hpp>

namespace ingot::inline INGOT_ABI::import {

namespace detail {

/// An exported graph keeps its axes, masks and factors among its weights.
inline bool is_graph_plumbing(const Checkpoint& checkpoint, const LazyTensor& tensor) {
  const std::string_view type = tensor.type_name;
  return !checkpoint.graph.operations().empty() &&
         (tensor.shape.rank == 0 || type == "i32" || type == "i64" || type == "boolean");
}

/// Matrices and convolution kernels, by PyTorch's naming. Depthwise kernels are small and sensitive.
inline bool can_be_narrowed(std::string_view name, const Shape& shape, Precision precision) {
  return name.substr(name.rfind('.') + 1).starts_with("weight") && is_packable(shape, precision) && shape[1] > 1;
}

inline Result<Plan> plan_generic(const Checkpoint& checkpoint, const Options& options) {
  Plan plan{"generic"};
  const Precision precision = options.precision.value_or(Precision::f32);
  size_t left_out = 0;
  for (const auto& [own_name, tensor, aliases] : checkpoint.tensors()) {
    if (is_graph_plumbing(checkpoint, tensor)) {
      ++left_out;
      continue;
    }
    for (size_t index = 0; index <= aliases.size(); ++index) {
      const std::string& name = index == 0 ? own_name : aliases[index - 1];
      if (precision != Precision::f32 && can_be_narrowed(name, tensor.shape, precision)) {
        plan.add_packed(name, tensor, precision);
      } else {
        plan.add(name, tensor);
      }
    }
  }
  if (left_out != 0) plan.notes.push_back(join("left out ", left_out, " scalars, indices and masks of the graph"));
  INGOT_TRY(const Labels labels, find_labels(checkpoint, options));
  if (!labels.empty()) plan.add_strings("labels", labels);
  return plan;
}

}  // namespace detail

/// A user's own network: every tensor keeps its name and shape.
inline constexpr Family generic_family{"generic", [](const Checkpoint&) { return true; }, detail::plan_generic};

}  // namespace ingot::inline INGOT_ABI::import
