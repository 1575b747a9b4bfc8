#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <ingot/import/checkpoint.hpp>
#include <ingot/models/mobilenet_v2_table.hpp>

namespace ingot::inline INGOT_ABI::import::mobilenet {

/// Whose names a checkpoint has.
enum class Naming : std::uint8_t { ingot, wg_weights, timm, torchvision, transformers };

enum class Role : std::uint8_t { stem, expand, depthwise, project, head, classifier };

/// One layer in the order of execution, and what the checkpoint calls its tensors.
struct LayerNames {
  Role role = Role::stem;
  size_t block = 0;
  std::string weight{};
  std::string bias{};
  std::string norm{};  ///< The batch norm that stands in for a bias.

  [[nodiscard]] std::string canonical() const {
    constexpr std::array names{"stem", "expand", "depthwise", "project", "head", "classifier"};
    const bool in_block = role > Role::stem && role < Role::head;
    return join(in_block ? join("blocks.", block, ".") : "", names[static_cast<size_t>(role)]);
  }
};

/// A stage is a run of blocks of one width.
constexpr bool begins_stage(size_t block) {
  return block == 0 || mobilenet_v2::blocks[block].channels != mobilenet_v2::blocks[block - 1].channels;
}

/// A convolution and its batch norm.
using Modules = std::pair<std::string, std::string>;

/// Which convolution of its block a layer is. The first block does not expand.
inline size_t step_of(const LayerNames& layer) { return static_cast<size_t>(layer.role) - (layer.block == 0 ? 2 : 1); }

inline Modules timm_modules(const LayerNames& layer) {
  if (layer.role == Role::stem) return {"conv_stem", "bn1"};
  if (layer.role == Role::head) return {"conv_head", "bn2"};
  size_t stage = 0;
  size_t first = 0;
  for (size_t block = 1; block <= layer.block; ++block) {
    if (!begins_stage(block)) continue;
    ++stage;
    first = block;
  }
  const std::string block = join("blocks.", stage, ".", layer.block - first, ".");
  const char* pointwise = step_of(layer) == 2 ? "conv_pwl" : "conv_pw";
  return {block + (layer.role == Role::depthwise ? "conv_dw" : pointwise), join(block, "bn", step_of(layer) + 1)};
}

inline Modules torchvision_modules(const LayerNames& layer) {
  if (layer.role == Role::stem) return {"features.0.0", "features.0.1"};
  if (layer.role == Role::head) return {"features.18.0", "features.18.1"};
  const std::string block = join("features.", layer.block + 1, ".conv.");
  if (layer.role == Role::project) return {join(block, step_of(layer)), join(block, step_of(layer) + 1)};
  return {join(block, step_of(layer), ".0"), join(block, step_of(layer), ".1")};
}

inline Modules transformers_modules(const LayerNames& layer) {
  constexpr std::array names{"first_conv", "expand_1x1", "conv_3x3", "reduce_1x1", "conv_1x1"};
  std::string parent = layer.block == 0 ? "conv_stem." : join("layer.", layer.block - 1, ".");
  if (layer.role == Role::head) parent.clear();
  const std::string module = join("mobilenet_v2.", parent, names[static_cast<size_t>(layer.role)]);
  return {module + ".convolution", module + ".normalization"};
}

/// The manifest numbers every operand of the graph: weight, bias, product and sum, then any activation or residual.
inline size_t operands_of(const LayerNames& layer) {
  if (layer.role == Role::head) return 7;  // With pooling and reshaping.
  return layer.role == Role::project && begins_stage(layer.block) ? 4 : 5;
}

inline std::vector<LayerNames> unnamed_layers() {
  std::vector<LayerNames> layers{{Role::stem}};
  for (size_t block = 0; block < mobilenet_v2::blocks.size(); ++block) {
    for (const Role role : {Role::expand, Role::depthwise, Role::project}) {
      if (block != 0 || role != Role::expand) layers.push_back({role, block});
    }
  }
  layers.push_back({Role::head});
  layers.push_back({Role::classifier});
  return layers;
}

inline std::vector<LayerNames> layers_of(Naming naming, const std::string& prefix) {
  std::vector<LayerNames> layers = unnamed_layers();
  size_t operand = 1;
  for (LayerNames& layer : layers) {
    if (naming == Naming::wg_weights) {
      layer.weight = join(prefix, "operand_", operand);
      layer.bias = join(prefix, "operand_", operand + 1);
      operand += operands_of(layer);
    } else if (naming == Naming::ingot || layer.role == Role::classifier) {
      const std::string module = join(prefix, layer.canonical(), naming == Naming::torchvision ? ".1" : "");
      layer.weight = module + ".weight";
      layer.bias = module + ".bias";
    } else {
      constexpr std::array modules{timm_modules, torchvision_modules, transformers_modules};
      const auto [convolution, norm] = modules[static_cast<size_t>(naming) - static_cast<size_t>(Naming::timm)](layer);
      layer.weight = join(prefix, convolution, ".weight");
      layer.norm = prefix + norm;
    }
  }
  return layers;
}

struct Names {
  Naming naming;
  std::vector<LayerNames> layers;
};

/// A few layers may be missing, to be reported by name. A further convolution means a relative, such as EfficientNet.
inline std::optional<Names> recognize(const Checkpoint& checkpoint) {
  constexpr size_t most_missing = 4;
  const auto is_kernel = [](const Shape& shape) { return shape.rank == 4 && shape[0] > 1; };
  size_t kernels = 0;
  for (const NamedTensor& each : checkpoint.tensors()) kernels += is_kernel(each.tensor.shape) ? 1 : 0;
  for (const Naming naming :
       {Naming::ingot, Naming::wg_weights, Naming::timm, Naming::torchvision, Naming::transformers}) {
    const std::optional<std::string> prefix = checkpoint.prefix_of(layers_of(naming, "").front().weight);
    Names names{naming, layers_of(naming, prefix.value_or(""))};
    size_t found = 0;
    for (const LayerNames& layer : names.layers) {
      const Result<LazyTensor> weight = checkpoint.tensor(layer.weight);
      found += weight && is_kernel(weight->shape) ? 1 : 0;
    }
    if (found == kernels && found + most_missing >= names.layers.size()) return names;
  }
  return std::nullopt;
}

}  // namespace ingot::inline INGOT_ABI::import::mobilenet
