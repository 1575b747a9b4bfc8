#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <ingot/import/exported_constants.hpp>
#include <ingot/import/exported_recurrent.hpp>

namespace ingot::inline INGOT_ABI::import {

namespace detail {

/// Finds the layers among the operations, and gives each one's constants back their names and layouts.
class ParameterFinder {
 public:
  explicit ParameterFinder(const Checkpoint& checkpoint)
      : checkpoint_(checkpoint), graph_(checkpoint.graph), found_{Checkpoint(checkpoint.format), true} {}

  Result<Parameters> find() && {
    for (const auto& [name, tensor, aliases] : checkpoint_.tensors()) constants_.add(name, tensor, aliases);
    for (const Operation& operation : graph_.operations()) {
      if (const Result<> read = read_operation(operation); !read) {
        found_.notes.push_back(join("the ", quote(operation.type), " ", quote(operation.name),
                                    " is no PyTorch layer, and keeps the exporter's tensors: ", read.error().message));
      }
    }
    INGOT_CHECK(constants_.add_the_rest());
    if (quantized_) {
      found_.notes.emplace_back("the graph is quantised, and its integers are not scaled: import the float model");
    }
    return std::move(found_);
  }

 private:
  using Constant = ExportedConstants::Constant;

  /// A layer's weight in PyTorch's layout, and its bias if it has one.
  struct Layer {
    Constant* weight = nullptr;
    LazyTensor values;
    Constant* bias = nullptr;
    const Operation* bias_operation = nullptr;
  };

  Constant* constant(const Operation& operation, size_t slot) { return constants_.find(operation.input(join(slot))); }

  Result<> read_operation(const Operation& operation) {
    const std::string_view type = operation.type;
    if (const auto* form = std::ranges::find(recurrent_forms, type, &RecurrentForm::type);
        form != recurrent_forms.end()) {
      return read_recurrent(operation, *form);
    }
    Constant* const first = constant(operation, 0);
    Constant* const second = constant(operation, 1);
    if (type == "DequantizeLinear" || type == "MatMulInteger" || type == "ConvInteger" || type.starts_with("QLinear")) {
      quantized_ = true;
    } else if (type == "Identity" && first != nullptr && !operation.outputs.empty()) {
      if (constants_.find(operation.outputs[0]) == nullptr) constants_.add(operation.outputs[0], first->tensor);
    } else if (type == "Gather" && first != nullptr && first->tensor.shape.rank == 2) {
      return add_layer(operation, {first, first->tensor});
    } else if ((type == "Mul" || type == "Multiply") && follows_normalization(operation)) {
      return read_scale(operation, second != nullptr ? second : first);
    } else if (second != nullptr) {
      return read_weighted(operation, *second);
    }
    return {};
  }

  /// The operations whose second input is a weight.
  Result<> read_weighted(const Operation& operation, Constant& weight) {
    const std::string_view type = operation.type;
    const Shape& shape = weight.tensor.shape;
    if ((type == "MatMul" || type == "Gemm") && shape.rank == 2) return read_linear(operation, weight);
    if (type == "PRelu" || type == "PReLU" || type == "LayerNormalization" || type == "GroupNormalization") {
      if (!is_vector(shape)) return {};
      INGOT_TRY(const LazyTensor values, reshaped(weight.tensor, {shape.size()}));
      INGOT_CHECK(add_layer(operation, {&weight, values, constant(operation, 2)}));
    } else if (type == "Conv" || type == "ConvTranspose") {
      INGOT_CHECK(add_layer(operation, {&weight, weight.tensor, constant(operation, 2)}));
    } else if (type == "Convolution" || type == "ConvolutionBackpropData") {
      const size_t outputs = shape[type == "Convolution" ? 0 : 1];
      INGOT_CHECK(add_layer(operation, with_added_bias(operation, {&weight, weight.tensor}, outputs)));
    } else if ((type == "GroupConvolution" || type == "GroupConvolutionBackpropData") && shape.rank >= 4) {
      Shape merged{shape[0] * shape[1]};  // OpenVINO gives the groups an axis of their own.
      for (size_t axis = 2; axis < shape.rank; ++axis) merged.push_back(shape[axis]);
      INGOT_TRY(const LazyTensor values, reshaped(weight.tensor, merged));
      const size_t outputs = shape[0] * shape[type == "GroupConvolution" ? 1 : 2];
      INGOT_CHECK(add_layer(operation, with_added_bias(operation, {&weight, values}, outputs)));
    }
    return {};
  }

  Result<> read_linear(const Operation& operation, Constant& weight) {
    for (const std::string_view factor : {operation.attribute("alpha"), operation.attribute("beta")}) {
      if (!factor.empty() && factor != "1.0") return fail("it scales its product or its bias");
    }
    Layer layer{&weight, weight.tensor, constant(operation, 2)};
    if (operation.attribute("transB") != "1" && operation.attribute("transpose_b") != "true") {
      INGOT_TRY(layer.values, transposed(weight.tensor));
    }
    // In `x @ self.mix`, PyTorch's own tensor is no Linear's weight.
    if (!weight.names.empty() && !weight.names[0].ends_with("weight") && module_of(operation)) return {};
    return add_layer(operation, with_added_bias(operation, layer, layer.values.shape[0]));
  }

  /// Exporters split some norms into a normalisation, a product and a sum.
  Result<> read_scale(const Operation& operation, Constant* scale) {
    if (scale == nullptr || !is_vector(scale->tensor.shape)) return {};
    const size_t channels = scale->tensor.shape.size();
    INGOT_TRY(const LazyTensor values, reshaped(scale->tensor, {channels}));
    return add_layer(operation, with_added_bias(operation, {scale, values}, channels));
  }

  [[nodiscard]] bool follows_normalization(const Operation& operation) const {
    const Operation* before = graph_.producer(operation.input("0"));
    if (before != nullptr && before->type == "Reshape") before = graph_.producer(before->input("0"));
    return before != nullptr && (before->type == "MVN" || before->type == "InstanceNormalization");
  }

  static bool is_vector(const Shape& shape) { return std::ranges::count(shape, shape.size()) != 0; }

  /// Takes a vector that is added straight after the operation for its bias.
  Layer with_added_bias(const Operation& operation, Layer layer, size_t outputs) {
    const Operation* const sum = graph_.next(&operation);
    if (layer.bias != nullptr || sum == nullptr || sum->type != "Add") return layer;
    for (Constant* const added : {constant(*sum, 0), constant(*sum, 1)}) {
      if (added == nullptr || added->tensor.shape.size() != outputs || !is_vector(added->tensor.shape)) continue;
      if (!added->names.empty() && !added->names[0].ends_with("bias") && module_of(*sum)) continue;
      layer.bias = added;
      layer.bias_operation = sum;
    }
    return layer;
  }

  /// What stands before "weight" and "bias" in the names of a layer's tensors.
  [[nodiscard]] std::optional<std::string> stem_of(const Operation& operation, const Layer& layer) const {
    if (auto stem = layer.weight->stem_before("weight")) return stem;
    if (auto stem = layer.bias != nullptr ? layer.bias->stem_before("bias") : std::nullopt) return stem;
    std::optional<std::string> module = module_of(operation);
    if (!module && layer.bias_operation != nullptr) module = module_of(*layer.bias_operation);
    if (!module || module->empty()) return std::nullopt;
    // MultiheadAttention runs its two products itself.
    const Shape& shape = layer.values.shape;
    if (!constants_.has_name(*module + ".out_proj.weight")) return *module + ".";
    return *module + (shape[0] == 3 * shape[1] ? ".in_proj_" : ".out_proj.");
  }

  std::string unnamed_stem(const Operation& operation, const Shape& shape) {
    const std::string module = join("unnamed.", unnamed_++);
    found_.notes.push_back(join("the graph does not name the ", quote(operation.type), " ", quote(operation.name),
                                " with a weight of ", to_string(shape), ": it is ", module));
    return module + ".";
  }

  Result<> add_layer(const Operation& operation, const Layer& layer) {
    std::optional<std::string> stem = stem_of(operation, layer);
    if (!stem || !constants_.is_free(*stem + "weight", layer.weight) ||
        !constants_.is_free(*stem + "bias", layer.bias)) {
      stem = unnamed_stem(operation, layer.values.shape);
    }
    const std::string_view groups = operation.attribute("group");
    if (operation.type == "Gather" || operation.type == "GroupConvolution" || (!groups.empty() && groups != "1")) {
      found_.wide.insert(*stem + "weight");
    }
    INGOT_CHECK(constants_.claim(*layer.weight, *stem + "weight", layer.values));
    if (layer.bias != nullptr) {
      INGOT_CHECK(constants_.claim(*layer.bias, *stem + "bias",
                                   reshaped(layer.bias->tensor, {layer.bias->tensor.shape.size()})));
    }
    return {};
  }

  /// OpenVINO drops the name of an ONNX GRU or LSTM, but keeps that of the Squeeze which PyTorch put after it.
  [[nodiscard]] std::optional<std::string> module_of_recurrent(const Operation& operation) const {
    const Operation* at = &operation;
    for (size_t step = 0; step < 3 && at != nullptr; ++step, at = graph_.next(at)) {
      if (step == 0 || at->name.find("/Squeeze") != std::string::npos) {
        if (auto module = module_of(*at)) return module;
      }
    }
    return std::nullopt;
  }

  Result<> read_recurrent(const Operation& operation, const RecurrentForm& form) {
    INGOT_CHECK(check_like_pytorch(operation, form));
    INGOT_TRY(const size_t hidden, parse_count(operation.attribute("hidden_size")));
    // A tensor that is too large to be folded is reordered in the graph, and so is still PyTorch's own.
    Constant* const input = constant(operation, form.first_slot);
    Constant* const recurrent = constant(operation, form.first_slot + 1);
    Constant* const bias = constant(operation, form.first_slot + 2);
    const Constant* const folded = input != nullptr ? input : recurrent != nullptr ? recurrent : bias;
    const std::string module = module_of_recurrent(operation).value_or("");
    auto& layers = stacks_[module];
    const auto [layer, is_new] =
        layers.emplace(operation.input(join(form.first_slot + (input == nullptr ? 1 : 0))), layers.size());
    if (folded == nullptr || !is_new) return {};
    const std::string stem = module.empty() ? unnamed_stem(operation, folded->tensor.shape) : module + ".";
    const size_t directions = operation.attribute("direction") == "bidirectional" ? 2 : 1;
    for (size_t direction = 0; direction < directions; ++direction) {
      const std::string ending = join("_l", module.empty() ? 0 : layer->second, direction == 0 ? "" : "_reverse");
      const auto add = [&](Constant* from, std::string_view leaf, const GateOrder& order) -> Result<> {
        if (from == nullptr) return {};
        return constants_.claim(
            *from, join(stem, leaf, ending),
            reordered_gates(from->tensor, order, {form.gates, hidden, direction, directions}, from != bias));
      };
      INGOT_CHECK(add(input, "weight_ih", form.weights));
      INGOT_CHECK(add(recurrent, "weight_hh", form.weights));
      INGOT_CHECK(add(bias, "bias_ih", form.input_bias));
      INGOT_CHECK(add(bias, "bias_hh", form.recurrent_bias));
    }
    return {};
  }

  const Checkpoint& checkpoint_;
  const Graph& graph_;
  Parameters found_;
  ExportedConstants constants_{graph_, found_};
  std::map<std::string, std::map<std::string, size_t>> stacks_;  ///< A recurrent module's layers, by a weight.
  size_t unnamed_ = 0;
  bool quantized_ = false;
};

}  // namespace detail

/// Undoes what an exporter did to a network's tensors, as far as its graph tells. The notes say where it does not.
inline Result<Parameters> parameters_of(const Checkpoint& checkpoint) {
  if (checkpoint.graph.operations().empty()) return Parameters{checkpoint};
  return detail::ParameterFinder(checkpoint).find();
}

}  // namespace ingot::inline INGOT_ABI::import
