#pragma once

#include <ingot/import/exported_parameters.hpp>
#include <ingot/import/labels.hpp>
#include <ingot/import/plan.hpp>
#include <ingot/import/weight_norm.hpp>

namespace ingot::inline INGOT_ABI::import {

namespace detail {

/// Without a graph, only its name tells an `Embedding` from a `Linear` without a bias.
inline bool is_named_like_embedding(std::string_view name) {
  const std::vector<std::string_view> steps = split(name, ".");
  const auto module = std::find_if_not(steps.rbegin() + 1, steps.rend(), is_number);
  return module != steps.rend() &&
         (module->find("emb") != std::string_view::npos || *module == "wte" || *module == "wpe");
}

/// Whether a tensor is the matrix of a `Linear`, `Conv2d`, `Gru`, `Lstm` or attention, which alone multiply narrow.
/// A depthwise kernel has one input.
inline bool can_be_narrowed(const Parameters& parameters, std::string_view name, const Shape& shape) {
  if ((shape.rank != 2 && shape.rank != 4) || shape[1] == 1) return false;
  const std::string_view leaf = name.substr(name.rfind('.') + 1);
  if (leaf.starts_with("weight_ih") || leaf.starts_with("weight_hh") || leaf.ends_with("_proj_weight")) return true;
  if (leaf != "weight" || parameters.wide.contains(name)) return false;
  // A LayerNorm over several axes has a bias of as many.
  const Result<LazyTensor> bias = parameters.tensors.tensor(join(name.substr(0, name.size() - leaf.size()), "bias"));
  return bias ? bias->shape.rank == 1 : shape.rank == 4 || parameters.from_graph || !is_named_like_embedding(name);
}

/// The weight that a tensor is the direction of, if it is stored with a length for each index of its first axis.
inline std::optional<std::string> normalized_weight(const Checkpoint& tensors, std::string_view name) {
  std::string weight = join(name.substr(0, std::min(name.rfind("parametrizations."), name.rfind("weight"))), "weight");
  const std::optional<WeightNormNames> names = weight_norm_names(tensors, weight);
  if (!names || names->directions != name || tensors.contains(weight)) return std::nullopt;
  const Result<LazyTensor> lengths = tensors.tensor(names->lengths);
  if (!lengths || lengths->shape.size() != lengths->shape[0] || !folded_weight(tensors, weight)) return std::nullopt;
  return weight;
}

inline Result<Plan> plan_generic(const Checkpoint& checkpoint, const Options& options) {
  INGOT_TRY(const Parameters parameters, parameters_of(checkpoint));
  Plan plan{.model = "generic", .notes = parameters.notes};
  const Precision precision = options.precision.value_or(Precision::f32);
  size_t narrowed = 0;
  const auto add = [&](const std::string& name, const LazyTensor& tensor) {
    if (precision == Precision::f32 || !is_packable(tensor.shape, precision) ||
        !can_be_narrowed(parameters, name, tensor.shape)) {
      return plan.add(name, tensor);
    }
    plan.add_packed(name, tensor, precision);
    ++narrowed;
  };
  for (const auto& [name, tensor, aliases] : parameters.tensors.tensors()) {
    if (const std::optional<std::string> weight = normalized_weight(parameters.tensors, name)) {
      add(*weight, *folded_weight(parameters.tensors, *weight));
      plan.notes.push_back(join("folded the weight norm of ", *weight));
      continue;
    }
    add(name, tensor);
    for (const std::string& alias : aliases) add(alias, tensor);
  }
  if (precision != Precision::f32) {
    plan.notes.push_back(join("matrices in ", name_of(precision), ": ", narrowed,
                              "; 1-d and depthwise convolutions, embeddings and vectors stay f32"));
  }
  INGOT_TRY(const Labels labels, find_labels(checkpoint, options));
  if (!labels.empty()) plan.add_strings("labels", labels);
  return plan;
}

}  // namespace detail

/// A user's own network: its tensors have the names and shapes that PyTorch gave them.
inline constexpr Family generic_family{"generic", [](const Checkpoint&) { return true; }, detail::plan_generic};

}  // namespace ingot::inline INGOT_ABI::import
