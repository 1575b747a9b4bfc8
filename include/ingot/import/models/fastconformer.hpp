#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include <ingot/import/models/fastconformer_tensors.hpp>
#include <ingot/import/plan.hpp>
#include <ingot/import/sentencepiece.hpp>

namespace ingot::inline INGOT_ABI::import {

namespace conformer {

using fastconformer::Config;
using fastconformer::Habits;

inline constexpr auto flags = std::to_array<Flag>({
    {"--alignment", "native|padded", "Where a streaming model's frames lie: as in training, or as in NeMo's exports"},
    {"--decoder", "transducer|ctc|none", "Which decoder of a hybrid to keep; the default is the first that it has"},
});

inline Result<bool> chooses_padded(const Options& options, const Config& config, bool by_default) {
  std::vector<std::string_view> alignments{by_default ? "padded" : "native"};
  if (config.streaming()) alignments.emplace_back(by_default ? "native" : "padded");
  INGOT_TRY(const std::string_view alignment, choice(options, "--alignment", alignments));
  return alignment == "padded";
}

inline Config encoder_sizes(const Tensors& tensors, const Recipe& recipe) {
  const auto in_block = [](std::string_view name) { return join("encoder.layers.0.", name); };
  const Shape expansion = tensors.shape(in_block("feed_forward1.linear1.weight"));
  const Shape prompt = tensors.shape("prompt_projector.linear_1.weight");
  return {.bands = recipe.bands,
          .subsampling_channels = tensors.shape("encoder.subsampling.conv_in.weight")[0],
          .layers = tensors.count("encoder.layers.", ".norm_feed_forward1.weight"),
          .width = tensors.shape(in_block("norm_feed_forward1.weight"))[0],
          .heads = tensors.shape(in_block("self_attn.bias_u"))[0],
          .hidden = expansion[0],
          .kernel = tensors.shape(in_block("conv.depthwise_conv.weight"))[2],
          .biases =
              tensors.has(in_block("feed_forward1.linear1.bias")) || tensors.has(in_block("conv.pointwise_conv1.bias")),
          .left_context = recipe.left_context,
          .largest_chunk = recipe.look_aheads.empty() ? 0 : std::ranges::max(recipe.look_aheads) + 1,
          .conv_layer_norm = !tensors.has(in_block("conv.norm.running_mean")),
          .prompts = prompt[1] - std::min(prompt[1], expansion[1]),
          .prompt_width = prompt[0]};
}

inline Result<> read_decoder_sizes(const Tensors& tensors, const Options& options, Config& config) {
  const Shape embedding = tensors.shape("decoder.embedding.weight");
  const Shape joint = tensors.shape("joint.head.weight");
  std::vector<std::string_view> decoders;
  if (embedding.rank != 0 || joint.rank != 0) decoders.emplace_back("transducer");
  if (tensors.has("ctc_head.weight")) decoders.emplace_back("ctc");
  decoders.emplace_back("none");
  INGOT_TRY(const std::string_view decoder, choice(options, "--decoder", decoders));
  if (decoder == "ctc") config.tokens = tensors.shape("ctc_head.weight")[0];
  if (decoder == "transducer") config.tokens = embedding[0];
  if (decoder != "none" && config.tokens == 0) return fail("its decoder lacks its embedding, or has no tokens");
  if (decoder != "transducer") return {};
  config.lstm_layers = std::max<size_t>(tensors.count("decoder.lstm.weight_ih_l", ""), 1);
  config.lstm_width = embedding[1];
  config.joint_width = joint[1];
  config.durations = joint[0] - std::min(joint[0], embedding[0]);
  return {};
}

inline Result<> check_sizes(const Config& config) {
  constexpr size_t most_layers = 56;
  constexpr size_t most_lstm_layers = 8;
  constexpr size_t widest_head = 256;
  if (config.layers > most_layers) return fail("it has ", config.layers, " layers; the limit is ", most_layers);
  if (config.lstm_layers > most_lstm_layers) return fail("it has over ", most_lstm_layers, " LSTM layers");
  if (config.largest_chunk > Habits::most_chunk_frames || config.left_context > most_left_context) {
    return fail("its chunks or its left context are too long");
  }
  if (config.width == 0 || config.hidden == 0 || config.subsampling_channels == 0) {
    return fail("its first block or its subsampling lacks a tensor, or has an empty one");
  }
  if (config.heads == 0 || config.width % config.heads != 0 || config.width / config.heads > widest_head ||
      config.width % 2 != 0) {
    return fail("self_attn.bias_u must part the width of ", config.width, " into heads of at most ", widest_head);
  }
  if (config.kernel % 2 == 0 || config.bands == 0)
    return fail("it needs a depthwise kernel of odd size, and mel bands");
  return {};
}

/// Adds the settings and tensors of a configuration's table; `source` makes each from its name and shape.
inline Result<> plan_table(const Config& config, const auto& source, Plan& plan) {
  INGOT_CHECK(check_sizes(config));
  const std::unique_ptr<const TableBuilder> table(new TableBuilder(describe(config)));  // Too large for a stack.
  for (const Setting& setting : std::span(table->settings).first(table->setting_count)) plan.set(setting);
  for (const auto& [full_name, shape, precision] : table->entries()) {
    const std::string name(full_name);
    INGOT_TRY(LazyTensor values, source(name, shape));
    const bool is_looked_up = name.ends_with("embedding.weight") || name.ends_with("languages.weight");
    if (shape.rank >= 2 && name.find(".weight") != std::string::npos && !is_looked_up) {
      plan.add_packed(name, std::move(values), precision);
    } else {
      plan.add(name, std::move(values));
      if (name.ends_with(".relative_keys") && config.block().halves) plan.tensors.back().type = DataType::f16;
    }
  }
  return {};
}

inline Result<> plan_habits(const Config& config, const Habits& habits, Plan& plan) {
  Result<> status;
  Habits::for_each(habits, config, [&](std::string_view name, auto value, std::uint64_t most) {
    if (static_cast<std::uint64_t>(value) > most) status = fail(name, " is ", value, ", but can be ", most, " at most");
    plan.set({name, static_cast<double>(value), false});
  });
  return status;
}

inline Habits habits_of(const Recipe& recipe, const Config& config) {
  Habits habits{.default_prompt = config.prompts == 0 ? 0 : recipe.default_prompt,
                .symbols_per_frame = recipe.symbols_per_frame};
  for (const size_t look_ahead : recipe.look_aheads) habits.chunks |= size_t{1} << look_ahead;
  // A model that was trained with and without look-ahead also serves 160 ms, as Nemotron's card says.
  if ((habits.chunks & 1U) != 0 && habits.chunks > 1) habits.chunks |= 2U;
  if (config.streaming()) habits.default_chunk = recipe.look_aheads[0] + 1;
  return habits;
}

inline Result<> plan_assets(const Checkpoint& checkpoint, const Recipe& recipe, const Config& config, Plan& plan) {
  if (config.prompts != 0) {
    std::vector<std::string> languages(config.prompts);
    for (const auto& [name, prompt] : recipe.prompts) {
      if (prompt < config.prompts) languages[prompt] += join(languages[prompt].empty() ? "" : " ", name);
    }
    plan.add_strings("languages", languages);
  }
  if (config.tokens == 0) {
    plan.notes.emplace_back("there is no decoder: the model gives the encoder's frames, and no text");
    return {};
  }
  INGOT_TRY(const std::vector<std::string> pieces, find_pieces(checkpoint, config.tokens - 1));
  plan.add_strings("pieces", pieces);
  return {};
}

/// Another precision or alignment of a `.ingot` file.
inline Result<Plan> plan_again(const Checkpoint& checkpoint, const Options& options) {
  const WeightTable table = checkpoint.directory->table();
  if (options.flags.contains("--decoder")) return fail("--decoder needs the original checkpoint");
  const Config config = in_precision(fastconformer::config_of(table), *options.precision);
  Plan plan{.model = std::string(fastconformer::model_name), .assets = checkpoint.files};
  INGOT_CHECK(plan_table(
      config, [&](std::string_view name, const Shape& shape) { return checkpoint.tensor(name, shape); }, plan));
  INGOT_TRY(const bool padded, chooses_padded(options, config, table.setting("padded_alignment", 0) != 0));
  for (Setting setting : table.settings) {
    if (setting.name == "padded_alignment") setting.value = padded ? 1 : 0;
    if (!setting.fixed) plan.set(setting);
  }
  return plan;
}

inline Result<Plan> make_plan(const Checkpoint& checkpoint, const Options& options) {
  const std::optional<Tensors> tensors = Tensors::of(checkpoint);
  if (!tensors) return fail("its tensors are not those of a FastConformer");
  if (!options.labels.empty()) return fail("--labels does not apply to a ", fastconformer::model_name, " model");
  if (checkpoint.directory) return plan_again(checkpoint, options);
  INGOT_TRY(const Recipe recipe, recipe_of(*tensors));
  Config config = in_precision(encoder_sizes(*tensors, recipe), options.precision.value_or(Config().precision));
  INGOT_CHECK(read_decoder_sizes(*tensors, options, config));
  Plan plan{std::string(fastconformer::model_name)};
  INGOT_CHECK(plan_table(config, Converter(*tensors, config, recipe.scales_input), plan));

  const bool is_export = tensors->naming() == Naming::burn;
  Habits habits = habits_of(recipe, config);
  INGOT_TRY(habits.padded_alignment, chooses_padded(options, config, is_export));
  INGOT_CHECK(plan_habits(config, habits, plan));
  if (is_export) {
    if (!options.flags.contains("--alignment")) plan.assume("--alignment", "padded");
    plan.notes.emplace_back("assumed Nemotron 3.5's 128 mel bands, left context of 56, latencies and languages");
  }
  INGOT_CHECK(plan_assets(checkpoint, recipe, config, plan));
  return plan;
}

}  // namespace conformer

inline constexpr Family fastconformer_family{
    fastconformer::model_name,
    [](const Checkpoint& checkpoint) { return conformer::Tensors::of(checkpoint).has_value(); }, conformer::make_plan,
    conformer::flags};

}  // namespace ingot::inline INGOT_ABI::import
