#pragma once

// Core ML keeps the names of HiFT's biases, but numbers its weights and alphas. The graph leads from one to the others.

#include <algorithm>
#include <string>

#include <ingot/import/checkpoint.hpp>

namespace ingot::inline INGOT_ABI::import::hift_import {

/// The operation that adds the bias of a layer, such as "ups.0"; null if there is none.
inline const Operation* core_ml_layer(const Graph& graph, std::string layer) {
  std::ranges::replace(layer, '.', '_');
  for (const Operation& operation : graph.operations()) {
    std::string_view bias = operation.input("bias");
    if (constexpr std::string_view cast = "_to_fp16"; bias.ends_with(cast)) bias.remove_suffix(cast.size());
    if (bias == layer + "_bias" || bias == join("mel2wav_", layer, "_bias")) return &operation;
  }
  return nullptr;
}

/// The α of the Snake before a convolution: the constant factor under the nearest sine.
inline std::string_view core_ml_alpha(const Checkpoint& checkpoint, std::string_view value, size_t steps_left) {
  const Operation* const operation = checkpoint.graph.producer(value);
  if (operation == nullptr || steps_left == 0 || operation->type.starts_with("conv")) return {};
  if (operation->type == "sin") {
    const Operation* const product = checkpoint.graph.producer(operation->input("x"));
    if (product == nullptr || product->type != "mul") return {};
    return product->input(checkpoint.contains(product->input("y")) ? "y" : "x");
  }
  for (const std::string_view slot : {"y", "x"}) {
    const std::string_view alpha = core_ml_alpha(checkpoint, operation->input(slot), steps_left - 1);
    if (!alpha.empty()) return alpha;
  }
  return {};
}

/// The tensor that the makers call `name`.
inline Result<LazyTensor> core_ml_tensor(const Checkpoint& checkpoint, const std::string& name) {
  constexpr std::string_view snake = "activations";
  constexpr size_t steps_to_the_sine = 4;  // add, mul, pow, sin
  const std::string leaf = name.substr(name.rfind('.') + 1);
  std::string layer = name.substr(0, name.rfind('.'));
  if (leaf == "alpha") layer.replace(layer.find(snake), snake.size(), "convs");
  const Operation* const operation = core_ml_layer(checkpoint.graph, layer);
  if (operation == nullptr) return fail("the graph lacks the layer ", layer);
  const std::string_view id =
      leaf == "alpha" ? core_ml_alpha(checkpoint, operation->input("x"), steps_to_the_sine) : operation->input(leaf);
  if (!checkpoint.contains(id)) return fail("the graph has no constant for ", name);
  return checkpoint.tensor(id);
}

}  // namespace ingot::inline INGOT_ABI::import::hift_import
