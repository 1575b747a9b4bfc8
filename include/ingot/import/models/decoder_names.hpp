#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include <ingot/import/checkpoint.hpp>

namespace ingot::inline INGOT_ABI::import::decoder_import {

/// What a layer is called here, in OPT and in GPT-2, and which operation applies its weight in an exported graph.
struct LayerNames {
  std::string_view ours;
  std::string_view opt;
  std::string_view gpt2;
  std::string_view operation;
};

inline constexpr auto layer_names = std::to_array<LayerNames>({
    {"embedding", "embed_tokens", "wte", "Gather"},
    {"positions", "embed_positions", "wpe", "Gather"},
    {"project_in", "project_in", "project_in", "MatMul"},
    {"project_out", "project_out", "project_out", "MatMul"},
    {"final_norm", "final_layer_norm", "ln_f", "Multiply"},
    {"attention_norm", "self_attn_layer_norm", "ln_1", "Multiply"},
    {"query", "self_attn.q_proj", "attn.c_attn", "MatMul"},
    {"key", "self_attn.k_proj", "attn.c_attn", "MatMul"},
    {"value", "self_attn.v_proj", "attn.c_attn", "MatMul"},
    {"output", "self_attn.out_proj", "attn.c_proj", "MatMul"},
    {"feed_forward_norm", "final_layer_norm", "ln_2", "Multiply"},
    {"expand", "fc1", "mlp.c_fc", "MatMul"},
    {"project", "fc2", "mlp.c_proj", "MatMul"},
});

/// Finds the tensors of our table in a checkpoint of either family, with matrices as `[outputs, inputs]`.
class Roles {
 public:
  static std::optional<Roles> recognize(const Checkpoint& checkpoint) {
    // Other families use the same names for other arithmetic.
    const Result<Json> config = checkpoint.json("config.json");
    const std::string_view type = config ? text_of(member(*config, "model_type")) : "";
    if (checkpoint.prefix_of("decoder.layers.0.encoder_attn.q_proj.weight")) return std::nullopt;
    for (const Roles roles : {Roles(checkpoint, true), Roles(checkpoint, false)}) {
      const bool fits = roles.find("positions.weight") && roles.find("blocks.0.expand.weight");
      if (fits && (type.empty() || type == (roles.is_opt() ? "opt" : "gpt2"))) return roles;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_opt() const noexcept { return is_opt_; }

  /// `name` is ours, such as "blocks.3.key.bias".
  Result<LazyTensor> find(std::string_view name) const {
    const std::vector<std::string_view> steps = split(name, ".");
    const std::string_view part = steps.back();
    const LayerNames& layer = *std::ranges::find(layer_names, steps[steps.size() - 2], &LayerNames::ours);
    const std::string block = steps[0] == "blocks" ? join(is_opt_ ? "layers." : "h.", steps[1], ".") : "";
    Result<LazyTensor> found = is_opt_ ? in_opt(join("decoder.", block, layer.opt), part, layer)
                                       : in_gpt2(join(block, layer.gpt2), part, layer);
    if (found || layer.ours != "embedding") return found;
    return head() ? head() : found;
  }

  /// A checkpoint may have the embedding, this copy of it, or both.
  Result<LazyTensor> head() const {
    for (const std::string_view path : {"lm_head", "logits"}) {
      if (const auto matrix = in_graph(path, "MatMul")) return *matrix;
    }
    return named("lm_head.weight");
  }

 private:
  Roles(const Checkpoint& checkpoint, bool is_opt) : checkpoint_(&checkpoint), is_opt_(is_opt) {}

  Result<LazyTensor> named(std::string_view name) const {
    return checkpoint_->tensor(join(checkpoint_->prefix_of(name).value_or(""), name));
  }

  /// The constant of an operation inside the module `path`. Exporters rename constants, but keep modules' names.
  [[nodiscard]] std::optional<Result<LazyTensor>> in_graph(std::string_view path, std::string_view type) const {
    for (const Operation& operation : checkpoint_->graph.operations()) {
      if (operation.type != type) continue;
      std::string name = join(".", operation.name, ".");
      std::ranges::replace(name, '/', '.');
      if (name.find(join(".", path, ".")) == std::string::npos) continue;
      for (const auto& [slot, value] : operation.inputs) {
        const Result<LazyTensor> constant = checkpoint_->tensor(value);
        if (!constant || constant->shape.size() <= 1) continue;
        return type == "MatMul" && operation.attribute("transpose_b") != "true" ? transposed(*constant) : constant;
      }
    }
    return std::nullopt;
  }

  Result<LazyTensor> in_opt(std::string_view path, std::string_view part, const LayerNames& layer) const {
    const std::string_view type = part == "bias" ? "Add" : layer.operation;
    Result<LazyTensor> found = named(join(path, ".", part));
    // Only the graph tells which way round a square matrix lies.
    if (!found || type == "MatMul") found = in_graph(path, type).value_or(found);
    if (!found || layer.ours != "positions") return found;
    constexpr size_t rows_before_the_first_token = 2;
    return about(path, sliced(*found, 0, {rows_before_the_first_token, found->shape[0]}));
  }

  /// GPT-2 stores matrices as `[inputs, outputs]`, and queries, keys and values as one.
  Result<LazyTensor> in_gpt2(std::string_view path, std::string_view part, const LayerNames& layer) const {
    INGOT_TRY(LazyTensor found, named(join(path, ".", part)));
    if (layer.gpt2 == "attn.c_attn" && found.shape.rank != 0) {
      const size_t axis = found.shape.rank - 1;
      const size_t third = layer.ours == "query" ? 0 : layer.ours == "key" ? 1 : 2;
      INGOT_TRY(found, sliced(found, axis, Range{0, found.shape[axis]}.part(third, 3)));
    }
    return layer.operation == "MatMul" && part == "weight" ? about(path, transposed(found)) : found;
  }

  const Checkpoint* checkpoint_;
  bool is_opt_;
};

}  // namespace ingot::inline INGOT_ABI::import::decoder_import
