#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <ingot/import/checkpoint.hpp>

namespace ingot::inline INGOT_ABI::import {

/// Finds a PyTorch module's tensors in an OpenVINO graph, where constants lose their names but most operations keep
/// that of their module, such as "/decoder/layers.0/fc1/MatMul". Each function gives nothing if the graph does not.
class ModuleConstants {
 public:
  using Found = std::optional<Result<LazyTensor>>;

  /// `path` is the end of the module's name, such as "layers.0.fc1".
  ModuleConstants(const Checkpoint& checkpoint, std::string_view path)
      : checkpoint_(checkpoint), path_(join(".", path, ".")) {}

  [[nodiscard]] Found embedding() const { return constant_of(operation("Gather")); }

  /// As `[outputs, inputs]`.
  [[nodiscard]] Found matrix() const {
    const Operation* const product = operation("MatMul");
    Found stored = constant_of(product);
    if (!stored || product->attribute("transpose_b") == "true") return stored;
    return transposed(**stored);
  }

  /// A norm that was one operation is now several, of which only the last, its bias, has the name.
  [[nodiscard]] Found norm_weight() const {
    if (const Operation* const named = operation("Multiply")) return constant_of(named);
    const Operation* const sum = operation("Add");
    const Operation* const before = sum == nullptr ? nullptr : checkpoint_.graph.producer(sum->input("0"));
    return before != nullptr && before->type == "Multiply" ? constant_of(before) : std::nullopt;
  }

  /// A scale that followed a linear layer, as that of queries does, may have moved before its bias, and into it.
  [[nodiscard]] Found bias() const {
    if (const Operation* const named = operation("Add")) return constant_of(named);
    const Operation* const scaling = next(operation("MatMul"), "Multiply");
    const Found scaled = constant_of(next(scaling, "Add"));
    if (!scaled) return std::nullopt;
    const Result<LazyTensor> scale = checkpoint_.tensor(scaling->input("1"));
    return scale ? Found(combined(**scaled, *scale, std::divides())) : std::nullopt;
  }

 private:
  /// The input that is a constant, and no scalar.
  [[nodiscard]] Found constant_of(const Operation* operation) const {
    if (operation == nullptr) return std::nullopt;
    for (const auto& [slot, value] : operation->inputs) {
      if (auto constant = checkpoint_.tensor(value); constant && constant->shape.size() > 1) return constant;
    }
    return std::nullopt;
  }

  /// The module's first operation of a type that has such a constant.
  [[nodiscard]] const Operation* operation(std::string_view type) const {
    for (const Operation& each : checkpoint_.graph.operations()) {
      if (each.type != type) continue;
      std::string name = join(".", each.name, ".");
      std::ranges::replace(name, '/', '.');
      if (name.find(path_) != std::string::npos && constant_of(&each)) return &each;
    }
    return nullptr;
  }

  /// The only operation that takes another's output, if it is of this type.
  [[nodiscard]] const Operation* next(const Operation* from, std::string_view type) const {
    const Operation* const found = checkpoint_.graph.next(from);
    return found != nullptr && found->type == type ? found : nullptr;
  }

  const Checkpoint& checkpoint_;
  std::string path_;
};

}  // namespace ingot::inline INGOT_ABI::import
