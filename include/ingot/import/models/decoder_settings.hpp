#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include <ingot/import/models/decoder_names.hpp>
#include <ingot/import/plan.hpp>
#include <ingot/kernels/key_values.hpp>
#include <ingot/models/decoder_table.hpp>

namespace ingot::inline INGOT_ABI::import::decoder_import {

inline constexpr std::array flags{Flag{"--heads", "N", "OPT and GPT-2: attention heads, if there is no config.json"}};

inline constexpr size_t max_layers = 120;

/// Refuses switches of transformers' that change the arithmetic, and that no published size uses.
inline Result<> check_switches(const Json& stated) {
  const auto require = [&](std::string_view key, bool usual) -> Result<> {
    const Json& value = member(stated, key);
    if (value.is_null() || value == usual) return {};
    return fail("config.json: ", key, " is ", quote(dump(value)), ", which is not supported");
  };
  for (const auto* key : {"enable_bias", "layer_norm_elementwise_affine", "scale_attn_weights"})
    INGOT_CHECK(require(key, true));
  for (const auto* key : {"scale_attn_by_inverse_layer_idx", "add_cross_attention"}) INGOT_CHECK(require(key, false));
  return {};
}

inline Result<decoder::Config> sizes_of(const Roles& roles) {
  INGOT_TRY(const LazyTensor embedding, roles.find("embedding.weight"));
  INGOT_TRY(const LazyTensor positions, roles.find("positions.weight"));
  INGOT_TRY(const LazyTensor expansion, roles.find("blocks.0.expand.weight"));
  for (const Shape& shape : {embedding.shape, positions.shape, expansion.shape}) {
    if (shape.rank != 2 || shape.size() == 0)
      return fail("an embedding or a layer is ", to_string(shape), ", not a matrix");
  }
  const auto has_layer = [&](size_t index) {
    return roles.find(join("blocks.", index, ".query.weight")) || roles.find(join("blocks.", index, ".expand.weight"));
  };
  size_t layers = 0;
  while (has_layer(layers)) {
    if (++layers > max_layers) return fail("it has over ", max_layers, " layers");
  }
  return decoder::Config{.vocabulary = embedding.shape[0],
                         .positions = positions.shape[0],
                         .layers = layers,
                         .width = positions.shape[1],
                         .hidden = expansion.shape[0],
                         .embedding_width = embedding.shape[1]};
}

/// An exported graph takes or keeps its cache as `[batch, heads, time, head size]`.
inline std::string_view heads_in_graph(const Graph& graph) {
  for (const Operation& operation : graph.operations()) {
    const bool is_input = operation.type == "Parameter" && operation.name.starts_with("past_key_values");
    const auto extents = split(operation.attribute(is_input ? "shape" : "variable_shape"), ",");
    if (extents.size() == 4 && parse_count(extents[1])) return extents[1];
  }
  return {};
}

inline Result<std::uint64_t> find_heads(const Checkpoint& checkpoint, const Json& stated, const Options& options,
                                        size_t width, Plan& plan) {
  if (const auto flag = options.flags.find("--heads"); flag != options.flags.end())
    return about("--heads", parse_count(flag->second));
  for (const std::string_view key : {"num_attention_heads", "n_head"}) {
    if (stated.contains(key)) return about("config.json", count_at(stated, key));
  }
  if (const std::string_view heads = heads_in_graph(checkpoint.graph); !heads.empty()) return parse_count(heads);
  for (const decoder::Config& known : {decoder::opt_125m, decoder::opt_350m, decoder::opt_1_3b, decoder::opt_2_7b}) {
    if (known.width != width) continue;
    plan.assume("--heads", join(known.heads));
    return std::uint64_t{known.heads};
  }
  return fail("nothing says how many attention heads it has; put its config.json beside it, or give --heads");
}

inline Result<bool> uses_gelu(const Checkpoint& checkpoint, const Roles& roles, const Json& stated) {
  const Json& name = member(stated, "activation_function");
  const auto& operations = checkpoint.graph.operations();
  if (name.is_null() && !operations.empty() && roles.is_opt() &&
      std::ranges::count(operations, "ReLU", &Operation::type) == 0) {
    return fail("its graph has no ReLU, and no config.json names another activation");
  }
  if (name.is_null()) return !roles.is_opt();
  if (name == "gelu_new" || name == "gelu_pytorch_tanh" || name == "gelu_fast") return true;
  if (name == "relu") return false;
  return fail("config.json: the activation ", dump(name), " is neither relu nor GELU's tanh form");
}

/// Sizes come from the tensors; `stated` is config.json, or null.
inline Result<decoder::Config> read_config(const Checkpoint& checkpoint, const Roles& roles, const Json& stated,
                                           const Options& options, Plan& plan) {
  INGOT_CHECK(check_switches(stated));
  INGOT_TRY(decoder::Config config, sizes_of(roles));
  const Json& layers = member(stated, roles.is_opt() ? "num_hidden_layers" : "n_layer");
  if (!layers.is_null() && layers != config.layers) {
    return fail("config.json states ", quote(dump(layers)), " layers, but there are weights for ", config.layers);
  }
  INGOT_TRY(config.heads, find_heads(checkpoint, stated, options, config.width, plan));
  if (config.heads == 0 || config.width % config.heads != 0 || config.width / config.heads > max_head_size) {
    return fail("a width of ", config.width, " does not make ", config.heads, " equal heads of at most ",
                max_head_size);
  }
  INGOT_TRY(config.gelu, uses_gelu(checkpoint, roles, stated));
  config.post_norm = member(stated, "do_layer_norm_before") == false;
  if (stated.is_null() && roles.is_opt() && !roles.find("final_norm.weight")) {
    config.post_norm = true;
    plan.notes.emplace_back("assumed norms after each residual, as in OPT-350m, since there is no final norm");
  }
  config.final_norm = !config.post_norm && member(stated, "_remove_final_layer_norm") != true;
  config.precision = options.precision.value_or(config.precision);
  return config;
}

inline Result<decoder::Conventions> read_conventions(const Checkpoint& checkpoint, const Roles& roles,
                                                     const Json& stated, size_t vocabulary, Plan& plan) {
  constexpr size_t opt_end_token = 2;
  const auto token = [&](std::string_view key) -> size_t {
    if (const auto id = count_at(stated, key); id && *id < vocabulary) return *id;
    const size_t usual = roles.is_opt() ? std::min(opt_end_token, vocabulary - 1) : vocabulary - 1;
    plan.assume(key, join(usual));
    return usual;
  };
  decoder::Conventions conventions{.start_token = token("bos_token_id"), .end_token = token("eos_token_id")};
  INGOT_TRY(const Json tokenizer, checkpoint.json("tokenizer_config.json"));
  const Json& starts = member(tokenizer, "add_bos_token");
  conventions.always_starts = starts.is_boolean() ? starts == true : roles.is_opt();
  if (const Json& epsilon = member(stated, "layer_norm_epsilon"); !epsilon.is_null()) {
    if (!epsilon.is_number() || epsilon <= 0) return fail("config.json: layer_norm_epsilon is not a positive number");
    conventions.epsilon = epsilon.get<double>();
  }
  return conventions;
}

}  // namespace ingot::inline INGOT_ABI::import::decoder_import
