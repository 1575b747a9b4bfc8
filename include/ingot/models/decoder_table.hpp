#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include <ingot/weights/table_builder.hpp>

/// The decoder-only transformer of Radford et al. (GPT-2, 2019) and Zhang et al. (OPT, 2022).
namespace ingot::inline INGOT_ABI::decoder {

inline constexpr std::string_view model_name = "decoder";

/// The defaults describe GPT-2.
struct Config {
  Precision precision = Precision::int8;
  size_t vocabulary = 50257;
  size_t positions = 1024;
  size_t layers = 12;
  size_t width = 768;
  size_t heads = 12;
  size_t hidden = 4 * width;
  size_t embedding_width = width;  ///< If it differs from `width`, projections stand between the two.
  bool gelu = true;                ///< Or else ReLU.
  bool post_norm = false;
  bool final_norm = !post_norm;

  [[nodiscard]] constexpr Config in(Precision chosen) const noexcept {
    Config changed = *this;
    changed.precision = chosen;
    return changed;
  }
};

constexpr Config opt(size_t layers, size_t width, size_t heads) noexcept {
  return {.vocabulary = 50272, .positions = 2048, .layers = layers, .width = width, .heads = heads, .gelu = false};
}

inline constexpr Config gpt2{};
inline constexpr Config distilgpt2{.layers = 6};
inline constexpr Config opt_tiny = opt(2, 8, 2);
inline constexpr Config opt_125m = opt(12, 768, 12);
inline constexpr Config opt_350m = [] {
  Config config = opt(24, 1024, 16);
  config.embedding_width = 512;
  config.post_norm = true;
  config.final_norm = false;
  return config;
}();
inline constexpr Config opt_1_3b = opt(24, 2048, 32);
inline constexpr Config opt_2_7b = opt(32, 2560, 32);

/// What a weight file says about its text and norms. None of it changes a model's type.
struct Conventions {
  double epsilon = 1e-5;
  size_t start_token = 0;
  size_t end_token = 0;
  bool always_starts = false;  ///< Every prompt begins with `start_token`, and not only an empty one.
};

constexpr auto settings_of(const Config& config, const Conventions& conventions) noexcept {
  const auto fixed = [](std::string_view name, auto value) { return Setting{name, static_cast<double>(value)}; };
  const auto free = [](std::string_view name, auto value) { return Setting{name, static_cast<double>(value), false}; };
  return std::array{fixed("heads", config.heads),
                    fixed("gelu", config.gelu),
                    fixed("post_norm", config.post_norm),
                    free("epsilon", conventions.epsilon),
                    free("start_token", conventions.start_token),
                    free("end_token", conventions.end_token),
                    free("always_starts", conventions.always_starts)};
}

/// A model this narrow stays in f32: it is fast anyway, and has too few terms to average rounding errors out.
constexpr Precision precision_of(const Config& config) noexcept {
  constexpr size_t narrowest_quantized = 64;
  return std::min(config.width, config.embedding_width) < narrowest_quantized ? Precision::f32 : config.precision;
}

/// Row 0 of `positions` is the first token's. In f32 the embedding is the head; see `StandardizedHead` for the others.
constexpr TableBuilder describe(const Config& config) noexcept {
  const Precision precision = precision_of(config);
  const size_t width = config.width;
  TableBuilder table{model_name};
  for (const Setting& setting : settings_of(config, {})) table.set(setting);
  table.add(Name::join("embedding.weight"), {config.vocabulary, config.embedding_width});
  table.add(Name::join("positions.weight"), {config.positions, width});
  for (size_t index = 0; index < config.layers; ++index) {
    const auto add = [&](std::string_view part, const Shape& shape) {
      table.add_with_bias(Name::join("blocks.", index, ".", part), shape, shape.rank == 2 ? precision : Precision::f32);
    };
    add("attention_norm", {width});
    for (const std::string_view projection : {"query", "key", "value", "output"}) add(projection, {width, width});
    add("feed_forward_norm", {width});
    add("expand", {config.hidden, width});
    add("project", {width, config.hidden});
  }
  if (config.final_norm) table.add_with_bias("final_norm", {width});
  // The matrices around the blocks are the sensitive ones, so they have at least 8 bits.
  const Precision outer = std::min(precision, Precision::int8);
  if (config.embedding_width != width) {
    table.add(Name::join("project_in.weight"), {width, config.embedding_width}, outer);
    table.add(Name::join("project_out.weight"), {config.embedding_width, width}, outer);
  }
  if (precision != Precision::f32) {
    table.add(Name::join("head.weight"), {config.vocabulary, config.embedding_width}, outer);
    table.add(Name::join("head.mean"), {config.embedding_width});
    table.add(Name::join("head.deviation"), {config.embedding_width});
  }
  return table;
}

/// The configuration that a table was made from.
constexpr Config config_of(const WeightTable& table) noexcept {
  size_t layers = 0;
  while (table.contains(Name::join("blocks.", layers, ".query.weight"))) ++layers;
  return {.precision = table["blocks.0.query.weight"].precision,
          .vocabulary = table["embedding.weight"].shape[0],
          .positions = table["positions.weight"].shape[0],
          .layers = layers,
          .width = table["positions.weight"].shape[1],
          .heads = static_cast<size_t>(table.setting("heads", 1)),
          .hidden = table["blocks.0.expand.weight"].shape[0],
          .embedding_width = table["embedding.weight"].shape[1],
          .gelu = table.setting("gelu", 0) != 0,
          .post_norm = table.setting("post_norm", 0) != 0,
          .final_norm = table.contains("final_norm.weight")};
}

/// `decoder::table<decoder::gpt2>` fits that checkpoint's default import, `table<gpt2.in(Precision::f32)>` its exact
/// one.
template <Config Of>
inline constexpr WeightTable table = built_table<Of>;

}  // namespace ingot::inline INGOT_ABI::decoder
