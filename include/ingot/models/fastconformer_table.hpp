#pragma once

#include <algorithm>
#include <string_view>

#include <ingot/layers/conformer_config.hpp>
#include <ingot/weights/table_builder.hpp>

namespace ingot::inline INGOT_ABI {

/// The architecture of Rekesh et al., "Fast Conformer with Linearly Scalable Attention for Efficient Speech
/// Recognition" (2023), and its cache-aware streaming form by Noroozi et al. (2023).
namespace fastconformer {

inline constexpr std::string_view model_name = "fastconformer";

/// The most frames that an offline model attends over, 16 s. It is given longer input in pieces.
inline constexpr size_t longest_piece = 200;

/// The defaults describe the encoder that the checkpoints of 0.6 billion weights share, without a decoder.
struct Config {
  Precision precision = Precision::int8;
  size_t bands = 128;
  size_t subsampling_channels = 256;
  size_t layers = 24;
  size_t width = 1024;
  size_t heads = 8;
  size_t hidden = 4 * width;
  size_t kernel = 9;
  bool biases = false;
  size_t left_context = 0;   ///< The frames before its own chunk that a frame sees.
  size_t largest_chunk = 0;  ///< In frames; 0 for an offline model.
  bool conv_layer_norm = largest_chunk != 0;
  size_t prompts = 0;  ///< The languages that the model can be told of.
  size_t prompt_width = prompts == 0 ? 0 : 2 * width;
  size_t tokens = 0;       ///< With the blank, which is the last; 0 for an encoder alone.
  size_t lstm_layers = 0;  ///< Of a transducer; 0 for CTC.
  size_t lstm_width = lstm_layers == 0 ? 0 : 640;
  size_t joint_width = lstm_width;
  size_t durations = 0;  ///< A TDT head chooses among 0 to `durations - 1` frames.

  [[nodiscard]] constexpr bool streaming() const noexcept { return largest_chunk != 0; }
  [[nodiscard]] constexpr bool is_transducer() const noexcept { return lstm_layers != 0; }

  [[nodiscard]] constexpr SubsamplingConfig subsampling() const noexcept {
    return {bands, subsampling_channels, width, streaming()};
  }

  [[nodiscard]] constexpr ConformerConfig block() const noexcept {
    const size_t together = streaming() ? largest_chunk : longest_piece;
    return {.width = width,
            .heads = heads,
            .hidden = hidden,
            .kernel = kernel,
            .biases = biases,
            .streaming = streaming(),
            .conv_layer_norm = conv_layer_norm,
            .halves = precision != Precision::f32,
            .farthest_past = left_context + together - 1,
            .farthest_future = together - 1};
  }
};

/// What a weight file says of how to run it. These do not change a model's type.
struct Habits {
  static constexpr size_t most_chunk_frames = 32;
  static constexpr size_t most_symbols = 100;

  size_t chunks = 0;  ///< Bit `n - 1` is set if the model knows chunks of `n` frames.
  size_t default_chunk = 0;
  size_t default_prompt = 0;
  size_t symbols_per_frame = 10;
  bool padded_alignment = false;  ///< As NeMo's streaming exports have it: frames end 70 ms later.

  /// Calls `visit(name, member, largest value)` for each.
  static constexpr void for_each(auto& habits, const Config& config, const auto& visit) {
    visit("chunks", habits.chunks, (std::uint64_t{1} << config.largest_chunk) - 1);
    visit("default_chunk", habits.default_chunk, config.largest_chunk);
    visit("default_prompt", habits.default_prompt, std::max<size_t>(config.prompts, 1) - 1);
    visit("symbols_per_frame", habits.symbols_per_frame, most_symbols);
    visit("padded_alignment", habits.padded_alignment, config.streaming() ? 1 : 0);
  }
};

constexpr void describe_block(const Config& config, std::string_view block, TableBuilder& table) noexcept {
  const size_t width = config.width;
  const auto add = [&](std::string_view name, const Shape& shape, Precision precision = Precision::f32) {
    table.add(Name::join(block, name), shape, precision);
  };
  const auto add_norm = [&](std::string_view name) { table.add_with_bias(Name::join(block, name), {width}); };
  const auto add_projection = [&](std::string_view name, size_t in, size_t out) {
    table.add(Name::join(block, name, ".weight"), {out, in}, config.precision);
    if (config.biases) table.add(Name::join(block, name, ".bias"), {out});
  };
  add_norm("norm_feed_forward1");
  table.add_with_bias(Name::join(block, "feed_forward1.linear1"), {config.hidden, width}, config.precision);
  add_projection("feed_forward1.linear2", config.hidden, width);
  add_norm("norm_self_att");
  add_projection("self_attn.qkv_proj", width, 3 * width);
  add("self_attn.relative_keys", config.block().relative_keys_shape());
  add("self_attn.bias_u", {config.heads, width / config.heads});
  add("self_attn.bias_v", {config.heads, width / config.heads});
  add_projection("self_attn.o_proj", width, width);
  add_norm("norm_conv");
  add_projection("conv.pointwise_conv1", width, 2 * width);
  add("conv.depthwise_conv.weight", {width, 1, config.kernel});
  if (config.biases || !config.conv_layer_norm) add("conv.depthwise_conv.bias", {width});
  if (config.conv_layer_norm) add_norm("conv.norm");
  add_projection("conv.pointwise_conv2", width, width);
  add_norm("norm_feed_forward2");
  table.add_with_bias(Name::join(block, "feed_forward2.linear1"), {config.hidden, width}, config.precision);
  add_projection("feed_forward2.linear2", config.hidden, width);
  add_norm("norm_out");
}

constexpr void describe_transducer(const Config& config, Precision precision, TableBuilder& table) noexcept {
  const size_t gates = 4 * config.lstm_width;
  table.add_with_bias("encoder_projector", {config.joint_width, config.width}, precision);
  table.add(Name::join("decoder.embedding.weight"), {config.tokens, config.lstm_width});
  for (size_t layer = 0; layer < config.lstm_layers; ++layer) {
    for (const std::string_view kind : {"ih", "hh"}) {
      table.add(Name::join("decoder.lstm.weight_", kind, "_l", layer), {gates, config.lstm_width}, precision);
      table.add(Name::join("decoder.lstm.bias_", kind, "_l", layer), {gates});
    }
  }
  table.add_with_bias("decoder.decoder_projector", {config.joint_width, config.lstm_width}, precision);
  table.add_with_bias("joint.head", {config.tokens + config.durations, config.joint_width}, precision);
}

/// Names are those of transformers wherever the import keeps a tensor's meaning. The assets are `pieces`, and
/// `languages`, which has the names of each prompt, parted by spaces.
constexpr TableBuilder describe(const Config& config) noexcept {
  TableBuilder table{model_name};
  table.set({"bands", static_cast<double>(config.bands)});
  table.set({"left_context", static_cast<double>(config.left_context)});
  table.set({"largest_chunk", static_cast<double>(config.largest_chunk)});
  // All but the blocks are a twentieth of the weights, and keep 8 bits at least.
  const Precision outer = std::min(config.precision, Precision::int8);
  const size_t channels = config.subsampling_channels;
  table.add_with_bias("encoder.subsampling.conv_in", {channels, 1, 3, 3});
  for (const size_t stage : {size_t{0}, size_t{1}}) {
    table.add_with_bias(Name::join("encoder.subsampling.layers.", stage, ".depthwise_conv"), {channels, 1, 3, 3});
    table.add_with_bias(Name::join("encoder.subsampling.layers.", stage, ".pointwise_conv"), {channels, channels});
  }
  table.add_with_bias("encoder.subsampling.linear",
                      {config.width, config.subsampling().reduced(config.bands) * channels}, outer);
  for (size_t layer = 0; layer < config.layers; ++layer) {
    describe_block(config, Name::join("encoder.layers.", layer, "."), table);
  }
  if (config.prompts != 0) {
    table.add(Name::join("prompt_projector.languages.weight"), {config.prompts, config.prompt_width});
    table.add_with_bias("prompt_projector.linear_1", {config.prompt_width, config.width}, outer);
    table.add_with_bias("prompt_projector.linear_2", {config.width, config.prompt_width}, outer);
  }
  if (config.is_transducer()) {
    describe_transducer(config, outer, table);
  } else if (config.tokens != 0) {
    table.add_with_bias("ctc_head", {config.tokens, config.width}, outer);
  }
  return table;
}

/// The inverse of `describe`.
constexpr Config config_of(const WeightTable& table) noexcept {
  const auto setting = [&](std::string_view name) { return static_cast<size_t>(table.setting(name, 0)); };
  const auto count = [&](std::string_view before, std::string_view after) {
    size_t found = 0;
    while (table.contains(Name::join(before, found, after))) ++found;
    return found;
  };
  const Descriptor expansion = table["encoder.layers.0.feed_forward1.linear1.weight"];
  const Shape languages = table["prompt_projector.languages.weight"].shape;
  const Shape embedding = table["decoder.embedding.weight"].shape;
  const Shape joint = table["joint.head.weight"].shape;
  return {.precision = expansion.precision,
          .bands = setting("bands"),
          .subsampling_channels = table["encoder.subsampling.conv_in.weight"].shape[0],
          .layers = count("encoder.layers.", ".norm_out.weight"),
          .width = expansion.shape[1],
          .heads = table["encoder.layers.0.self_attn.bias_u"].shape[0],
          .hidden = expansion.shape[0],
          .kernel = table["encoder.layers.0.conv.depthwise_conv.weight"].shape[2],
          .biases = table.contains("encoder.layers.0.feed_forward1.linear2.bias"),
          .left_context = setting("left_context"),
          .largest_chunk = setting("largest_chunk"),
          .conv_layer_norm = table.contains("encoder.layers.0.conv.norm.weight"),
          .prompts = languages[0],
          .prompt_width = languages[1],
          .tokens = std::max(embedding[0], table["ctc_head.weight"].shape[0]),
          .lstm_layers = count("decoder.lstm.weight_ih_l", ""),
          .lstm_width = embedding[1],
          .joint_width = joint[1],
          .durations = joint[0] - embedding[0]};
}

// NVIDIA's checkpoints, by their names on the Hugging Face hub.

inline constexpr Config nemotron_3_5_asr_streaming_0_6b{
    .left_context = 56, .largest_chunk = 14, .prompts = 128, .tokens = 13088, .lstm_layers = 2};
inline constexpr Config nemotron_speech_streaming_en_0_6b{
    .left_context = 70, .largest_chunk = 14, .tokens = 1025, .lstm_layers = 2};
inline constexpr Config parakeet_tdt_0_6b_v2{.tokens = 1025, .lstm_layers = 2, .durations = 5};
inline constexpr Config parakeet_tdt_0_6b_v3{.tokens = 8193, .lstm_layers = 2, .durations = 5};
inline constexpr Config parakeet_ctc_0_6b{.bands = 80, .biases = true, .tokens = 1025};
inline constexpr Config parakeet_ctc_1_1b{.bands = 80, .layers = 42, .biases = true, .tokens = 1025};
inline constexpr Config parakeet_tdt_ctc_110m{
    .bands = 80, .layers = 17, .width = 512, .biases = true, .tokens = 1025, .lstm_layers = 1, .durations = 5};

constexpr Config in_precision(Config config, Precision precision) noexcept {
  config.precision = precision;
  return config;
}

/// `fastconformer::table<fastconformer::parakeet_tdt_0_6b_v3>` loads that checkpoint's default import.
template <Config Of>
inline constexpr WeightTable table = built_table<Of>;

}  // namespace fastconformer

}  // namespace ingot::inline INGOT_ABI
