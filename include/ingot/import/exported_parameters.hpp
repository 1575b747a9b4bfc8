#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <ingot/import/checkpoint.hpp>
#include <ingot/import/exported_names.hpp>
#include <ingot/import/exported_recurrent.hpp>

namespace ingot::inline INGOT_ABI::import {

/// A network's tensors, with the names and layouts of its `state_dict`.
struct Parameters {
  Checkpoint tensors;
  bool from_graph = false;
  /// Weights that the graph shows to be an embedding's or a grouped convolution's, which run only in f32.
  std::set<std::string, std::less<>> wide{};
  std::vector<std::string> notes{};
};

namespace detail {

/// Finds the layers among the operations, and gives each one's constants back their names and layouts.
class ParameterFinder {
 public:
  explicit ParameterFinder(const Checkpoint& checkpoint)
      : checkpoint_(checkpoint), graph_(checkpoint.graph), found_{Checkpoint(checkpoint.format), true} {}

  Result<Parameters> find() && {
    for (const auto& [name, tensor, aliases] : checkpoint_.tensors()) add_constant(name, tensor, aliases);
    for (const Operation& operation : graph_.operations()) {
      if (const Result<> read = read_operation(operation); !read) {
        found_.notes.push_back(join("the ", quote(operation.type), " ", quote(operation.name),
                                    " is no PyTorch layer, and keeps the exporter's tensors: ", read.error().message));
      }
    }
    INGOT_CHECK(add_the_rest());
    return std::move(found_);
  }

 private:
  struct Constant {
    std::string value;  ///< What the graph calls it.
    LazyTensor tensor;
    std::vector<std::string> names{};  ///< Those of parameters; several if the exporter merged equal ones.
    bool shared = false;               ///< Among operations, so that its name may be that of another layer's tensor.
    bool claimed = false;
  };

  /// A layer's weight in PyTorch's layout, and its bias if it has one.
  struct Layer {
    Constant* weight = nullptr;
    LazyTensor values;
    Constant* bias = nullptr;
    const Operation* bias_operation = nullptr;
  };

  void add_constant(const std::string& value, const LazyTensor& tensor, std::vector<std::string> aliases = {}) {
    const std::string_view type = tensor.type_name;
    if (tensor.shape.rank == 0 || type == "i32" || type == "i64" || type == "boolean") {
      ++left_out_;
      return;
    }
    Constant& constant = constants_[value] = {value, tensor};
    const auto reads = [](const Operation* reader) { return reader->type != "Identity"; };
    constant.shared = std::ranges::count_if(graph_.consumers(value), reads) > 1;
    aliases.insert(aliases.begin(), value);
    for (const std::string& alias : aliases) {
      const std::optional<std::string> name = parameter_name(alias);
      if (!name || !owners_.emplace(*name, &constant).second) continue;
      constant.names.push_back(*name);
      flattened_ = flattened_ || is_made_up(alias);
    }
  }

  Constant* constant(const Operation& operation, size_t slot) {
    const auto found = constants_.find(operation.input(join(slot)));
    return found == constants_.end() ? nullptr : &found->second;
  }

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
      if (!constants_.contains(operation.outputs[0])) add_constant(operation.outputs[0], first->tensor);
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

  /// The one operation that reads the first output of another, if there is just one.
  [[nodiscard]] const Operation* next_after(const Operation& operation) const {
    if (operation.outputs.empty()) return nullptr;
    const std::vector<const Operation*> readers = graph_.consumers(operation.outputs[0]);
    return readers.size() == 1 ? readers[0] : nullptr;
  }

  /// Takes a vector that is added straight after the operation for its bias.
  Layer with_added_bias(const Operation& operation, Layer layer, size_t outputs) {
    const Operation* const sum = next_after(operation);
    if (layer.bias != nullptr || sum == nullptr || sum->type != "Add") return layer;
    for (Constant* const added : {constant(*sum, 0), constant(*sum, 1)}) {
      if (added == nullptr || added->tensor.shape.size() != outputs || !is_vector(added->tensor.shape)) continue;
      if (!added->names.empty() && !added->names[0].ends_with("bias") && module_of(*sum)) continue;
      layer.bias = added;
      layer.bias_operation = sum;
    }
    return layer;
  }

  /// What stands before `leaf` in a constant's name.
  static std::optional<std::string> own_stem(const Constant* constant, std::string_view leaf) {
    if (constant == nullptr || constant->names.size() != 1 || !constant->names[0].ends_with(leaf)) return std::nullopt;
    if (constant->shared) return std::nullopt;
    return constant->names[0].substr(0, constant->names[0].size() - leaf.size());
  }

  /// What stands before "weight" and "bias" in the names of a layer's tensors.
  [[nodiscard]] std::optional<std::string> stem_of(const Operation& operation, const Layer& layer) const {
    if (auto stem = own_stem(layer.weight, "weight")) return stem;
    if (auto stem = own_stem(layer.bias, "bias")) return stem;
    std::optional<std::string> module = module_of(operation);
    if (!module && layer.bias_operation != nullptr) module = module_of(*layer.bias_operation);
    if (!module || module->empty()) return std::nullopt;
    // MultiheadAttention runs its two products itself.
    const Shape& shape = layer.values.shape;
    if (!owners_.contains(*module + ".out_proj.weight")) return *module + ".";
    return *module + (shape[0] == 3 * shape[1] ? ".in_proj_" : ".out_proj.");
  }

  /// Whether `name` is unused, or is the constant's own.
  [[nodiscard]] bool is_free(const std::string& name, const Constant* constant) const {
    const auto owner = owners_.find(name);
    return constant == nullptr || owner == owners_.end() || owner->second == constant;
  }

  std::string unnamed_stem(const Operation& operation, const Shape& shape) {
    const std::string module = join("unnamed.", unnamed_++);
    found_.notes.push_back(join("the graph does not name the ", quote(operation.type), " ", quote(operation.name),
                                " with a weight of ", to_string(shape), ": it is ", module));
    return module + ".";
  }

  Result<> add_layer(const Operation& operation, const Layer& layer) {
    std::optional<std::string> stem = stem_of(operation, layer);
    if (!stem || !is_free(*stem + "weight", layer.weight) || !is_free(*stem + "bias", layer.bias)) {
      stem = unnamed_stem(operation, layer.values.shape);
    }
    const std::string_view groups = operation.attribute("group");
    if (operation.type == "Gather" || operation.type == "GroupConvolution" || (!groups.empty() && groups != "1")) {
      found_.wide.insert(*stem + "weight");
    }
    INGOT_CHECK(claim(*layer.weight, *stem + "weight", layer.values));
    if (layer.bias != nullptr) {
      INGOT_CHECK(claim(*layer.bias, *stem + "bias", reshaped(layer.bias->tensor, {layer.bias->tensor.shape.size()})));
    }
    return {};
  }

  /// A module that runs twice claims its constants twice.
  Result<> claim(Constant& constant, const std::string& name, Result<LazyTensor> values) {
    if (!found_.tensors.contains(name)) INGOT_CHECK(found_.tensors.add(name, std::move(values)));
    owners_.emplace(name, &constant);
    constant.claimed = true;
    return {};
  }

  /// OpenVINO drops the name of an ONNX GRU or LSTM, but keeps that of the Squeeze which PyTorch put after it.
  [[nodiscard]] std::optional<std::string> module_of_recurrent(const Operation& operation) const {
    const Operation* at = &operation;
    for (size_t step = 0; step < 3 && at != nullptr; ++step, at = next_after(*at)) {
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
        return claim(*from, join(stem, leaf, ending),
                     reordered_gates(from->tensor, order, {form.gates, hidden, direction, directions}, from != bias));
      };
      INGOT_CHECK(add(input, "weight_ih", form.weights));
      INGOT_CHECK(add(recurrent, "weight_hh", form.weights));
      INGOT_CHECK(add(bias, "bias_ih", form.input_bias));
      INGOT_CHECK(add(bias, "bias_hh", form.recurrent_bias));
    }
    return {};
  }

  /// Adds what no layer claimed as it is, and says what could not be told.
  Result<> add_the_rest() {
    std::vector<std::string> unknown;
    for (const auto& [value, constant] : constants_) {
      for (const std::string& name : constant.names) {
        const bool renamed = constant.claimed && !name.ends_with("weight") && !name.ends_with("bias");
        if (!renamed && !found_.tensors.contains(name)) INGOT_CHECK(found_.tensors.add(name, constant.tensor));
      }
      if (constant.claimed || !constant.names.empty()) continue;
      INGOT_CHECK(found_.tensors.add(value, constant.tensor));
      unknown.push_back(value);
    }
    std::vector<std::string>& notes = found_.notes;
    if (left_out_ != 0) notes.push_back(join("left out ", left_out_, " scalars, indices and masks of the graph"));
    if (!unknown.empty()) {
      notes.push_back(join("constants of no known layer keep the exporter's names and layouts: ", quote(unknown[0]),
                           unknown.size() == 1 ? "" : join(" and ", unknown.size() - 1, " more")));
    }
    if (flattened_) notes.emplace_back("the exporter turned the dots in names into underscores; some may be left");
    if (quantized_)
      notes.emplace_back("the graph is quantised, and its integers are not scaled: import the float model");
    return {};
  }

  const Checkpoint& checkpoint_;
  const Graph& graph_;
  Parameters found_;
  std::map<std::string, Constant, std::less<>> constants_;
  std::map<std::string, const Constant*> owners_;                ///< Of each parameter's name.
  std::map<std::string, std::map<std::string, size_t>> stacks_;  ///< A recurrent module's layers, by a weight.
  size_t left_out_ = 0;
  size_t unnamed_ = 0;
  bool flattened_ = false;
  bool quantized_ = false;
};

}  // namespace detail

/// Undoes what an exporter did to a network's tensors, as far as its graph tells. The notes say where it does not.
inline Result<Parameters> parameters_of(const Checkpoint& checkpoint) {
  if (checkpoint.graph.operations().empty()) return Parameters{checkpoint};
  return detail::ParameterFinder(checkpoint).find();
}

}  // namespace ingot::inline INGOT_ABI::import
