#pragma once

// What the names in an exported graph tell of the PyTorch modules that it came from.

#include <algorithm>
#include <optional>
#include <string>

#include <ingot/import/graph.hpp>
#include <ingot/import/text.hpp>

namespace ingot::inline INGOT_ABI::import::detail {

inline bool is_number(std::string_view text) noexcept {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Whether an exporter made a name up: "onnx::MatMul_12", "val_3", "/fc/Constant", "17".
inline bool is_made_up(std::string_view name) noexcept {
  return name.find_first_of(":/#") != std::string_view::npos || is_number(name.substr(name.rfind('_') + 1));
}

/// `torch.export` flattens "blocks.0.fc.weight" to "blocks_0_fc_weight:0". Only some of the dots can be told.
inline std::optional<std::string> unflattened(std::string_view name) {
  if (!name.ends_with("_weight:0") && !name.ends_with("_bias:0")) return std::nullopt;
  const std::vector<std::string_view> words = split(name.substr(0, name.rfind(':')), "_");
  std::string dotted(words[0]);
  for (size_t at = 1; at < words.size(); ++at) {
    const bool is_leaf = at + 1 == words.size();
    const bool projection =
        at + 3 == words.size() && words[at + 1] == "proj" && (words[at] == "in" || words[at] == "out");
    const bool ends_in_proj = is_leaf && at > 1 && words[at - 1] == "proj" && words[at - 2] == "in";
    const bool dot = (is_leaf && !ends_in_proj) || projection || is_number(words[at]) || is_number(words[at - 1]);
    dotted += join(dot ? '.' : '_', words[at]);
  }
  return dotted;
}

/// The parameter that a constant's name stands for, if any.
inline std::optional<std::string> parameter_name(std::string_view name) {
  if (is_made_up(name)) return unflattened(name);
  return std::string(name.substr(name.starts_with("self.") ? 5 : 0));
}

/// "/blocks.0/mlp/mlp.2/MatMul" is in "blocks.0.mlp.2": an item of a Sequential repeats the Sequential's name.
inline std::string module_of_path(std::string_view path) {
  constexpr std::string_view added_by_openvino = "/WithoutBiases";
  if (path.ends_with(added_by_openvino)) path.remove_suffix(added_by_openvino.size());
  std::string module;
  std::string_view outer;
  for (const std::string_view scope : split(path.substr(0, path.rfind('/')), "/")) {
    const bool repeats = !outer.empty() && scope.starts_with(join(outer, "."));
    module += repeats ? join(scope.substr(outer.size())) : join(module.empty() ? "" : ".", scope);
    outer = scope;
  }
  return module;
}

/// The module that ran an operation; empty for the outermost, and absent if the exporter does not say.
inline std::optional<std::string> module_of(const Operation& operation) {
  // A Python list of the enclosing modules, and last the operation: ['', 'blocks.0', 'blocks.0.fc', 'linear'].
  const auto scopes = split(operation.attribute("pkg.torch.onnx.name_scopes"), "'");
  if (scopes.size() >= 5) return std::string(scopes[scopes.size() - 4]);
  const std::string_view name = operation.name;
  if (name.starts_with('/')) return module_of_path(name);
  constexpr std::string_view traced = "__module.";  // OpenVINO's "__module.blocks.0.fc/aten::linear/MatMul"
  if (name.starts_with(traced)) return std::string(name.substr(traced.size(), name.find('/') - traced.size()));
  return std::nullopt;
}

}  // namespace ingot::inline INGOT_ABI::import::detail
