#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <ingot/import/module_constants.hpp>

namespace ingot::inline INGOT_ABI::import::decoder_import {

enum class Kind : std::uint8_t { embedding, linear, norm };

/// What a layer is called here, in OPT and in GPT-2.
struct LayerNames {
  std::string_view ours;
  std::string_view opt;
  std::string_view gpt2;
  Kind kind;
};

inline constexpr auto layer_names = std::to_array<LayerNames>({
    {"embedding", "embed_tokens", "wte", Kind::embedding},
    {"positions", "embed_positions", "wpe", Kind::embedding},
    {"project_in", "project_in", "project_in", Kind::linear},
    {"project_out", "project_out", "project_out", Kind::linear},
    {"final_norm", "final_layer_norm", "ln_f", Kind::norm},
    {"attention_norm", "self_attn_layer_norm", "ln_1", Kind::norm},
    {"query", "self_attn.q_proj", "attn.c_attn", Kind::linear},
    {"key", "self_attn.k_proj", "attn.c_attn", Kind::linear},
    {"value", "self_attn.v_proj", "attn.c_attn", Kind::linear},
    {"output", "self_attn.out_proj", "attn.c_proj", Kind::linear},
    {"feed_forward_norm", "final_layer_norm", "ln_2", Kind::norm},
    {"expand", "fc1", "mlp.c_fc", Kind::linear},
    {"project", "fc2", "mlp.c_proj", Kind::linear},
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
      if (const auto matrix = ModuleConstants(*checkpoint_, path).matrix()) return *matrix;
    }
    return named("lm_head.weight");
  }

 private:
  Roles(const Checkpoint& checkpoint, bool is_opt) : checkpoint_(&checkpoint), is_opt_(is_opt) {}

  Result<LazyTensor> named(std::string_view name) const {
    return checkpoint_->tensor(join(checkpoint_->prefix_of(name).value_or(""), name));
  }

  Result<LazyTensor> in_opt(std::string_view path, std::string_view part, const LayerNames& layer) const {
    const ModuleConstants graph(*checkpoint_, path);
    Result<LazyTensor> found = named(join(path, ".", part));
    if (part == "bias") return found ? found : graph.bias().value_or(found);
    // Only the graph tells which way round a square matrix lies, so it comes before the name.
    if (layer.kind == Kind::linear) return graph.matrix().value_or(found);
    if (!found) found = (layer.kind == Kind::norm ? graph.norm_weight() : graph.embedding()).value_or(found);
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
    return layer.kind == Kind::linear && part == "weight" ? about(path, transposed(found)) : found;
  }

  const Checkpoint* checkpoint_;
  bool is_opt_;
};

}  // namespace ingot::inline INGOT_ABI::import::decoder_import
