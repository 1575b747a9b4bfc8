#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <ingot/import/models/fastconformer_names.hpp>
#include <ingot/models/fastconformer_table.hpp>

namespace ingot::inline INGOT_ABI::import::conformer {

/// What a checkpoint's configuration says and its tensors cannot.
struct Recipe {
  size_t bands = 0;
  bool scales_input = false;  ///< By the square root of the width.
  size_t left_context = 0;
  std::vector<size_t> look_aheads{};  ///< In frames, the default first; none for an offline model.
  size_t symbols_per_frame = fastconformer::Habits().symbols_per_frame;
  std::map<std::string, size_t, std::less<>> prompts{};
  size_t default_prompt = 0;
};

/// Reads a configuration file's values, and keeps the first complaint.
class Stated {
 public:
  Stated(std::string_view file, const Json& root) : file_(file), root_(&root) {}

  /// The value at keys that are parted by dots; null if there is none.
  [[nodiscard]] const Json& at(std::string_view path) const {
    const Json* value = root_;
    for (const std::string_view key : split(path, ".")) value = &member(*value, key);
    return *value;
  }

  size_t count(const Json& value, std::string_view path, size_t most) {
    if (value.is_number_unsigned() && value.get<std::uint64_t>() <= most) return value.get<size_t>();
    refuse(path, value, join("a whole number up to ", most));
    return 0;
  }
  size_t count(std::string_view path, size_t otherwise, size_t most) {
    return at(path).is_null() ? otherwise : count(at(path), path, most);
  }

  bool flag(std::string_view path, bool otherwise) {
    if (!at(path).is_null() && !at(path).is_boolean()) refuse(path, at(path), "true or false");
    return at(path).is_boolean() ? at(path).get<bool>() : otherwise;
  }

  /// The value must be absent, or the only one that the model implements.
  void expect(std::string_view path, const Json& supported) {
    if (!at(path).is_null() && at(path) != supported) refuse(path, at(path), dump(supported));
  }

  /// A TDT's durations must be 0, 1, 2 and so on.
  void expect_durations(std::string_view path) {
    Json counting = Json::array();
    while (counting.size() < at(path).size()) counting.push_back(counting.size());
    expect(path, counting);
  }

  void read_prompts(std::string_view path, Recipe& recipe) {
    constexpr size_t most_prompts = 65536;
    for (const auto& [name, id] : at(path).items()) recipe.prompts[name] = count(id, path, most_prompts);
    if (recipe.prompts.contains("auto")) recipe.default_prompt = recipe.prompts["auto"];
  }

  void refuse(std::string_view path, const Json& value, std::string_view supported) {
    if (status_) status_ = fail(file_, ": ", path, " is ", quote(dump(value)), ", but must be ", supported);
  }
  [[nodiscard]] const Result<>& status() const noexcept { return status_; }

 private:
  std::string_view file_;
  const Json* root_;
  Result<> status_;
};

inline constexpr size_t most_bands = 256;
inline constexpr size_t most_left_context = 4096;
inline constexpr size_t most_look_ahead = fastconformer::Habits::most_chunk_frames - 1;

inline Result<> read_processor(const Checkpoint& checkpoint, Recipe& recipe) {
  for (const std::string_view file : {"processor_config.json", "preprocessor_config.json"}) {
    INGOT_TRY(const Json json, checkpoint.json(file));
    Stated stated(file, json);
    const std::string inside = json.contains("feature_extractor") ? "feature_extractor." : "";
    stated.expect(inside + "sampling_rate", 16000);
    stated.expect(inside + "hop_length", 160);
    stated.expect(inside + "win_length", 400);
    stated.expect(inside + "n_fft", 512);
    stated.expect(inside + "preemphasis", 0.97);
    stated.read_prompts("prompt_dictionary", recipe);
    INGOT_CHECK(stated.status());
  }
  return {};
}

/// Absent values are transformers' defaults.
inline Result<Recipe> recipe_of_transformers(const Checkpoint& checkpoint, bool streaming) {
  INGOT_TRY(const Json json, checkpoint.json("config.json"));
  if (!json.contains("encoder_config")) return fail("a FastConformer needs its config.json, with encoder_config");
  Stated stated("config.json", json);
  stated.expect("hidden_act", "relu");
  stated.expect("encoder_config.hidden_act", "silu");
  stated.expect("encoder_config.subsampling_factor", 8);
  stated.expect_durations("durations");
  Recipe recipe{.bands = stated.count("encoder_config.num_mel_bins", 80, most_bands),
                .scales_input = stated.flag("encoder_config.scale_input", true)};
  recipe.symbols_per_frame =
      stated.count("max_symbols_per_step", recipe.symbols_per_frame, fastconformer::Habits::most_symbols);
  if (streaming) {
    recipe.left_context = std::max<size_t>(stated.count("encoder_config.sliding_window", 71, most_left_context), 1) - 1;
    recipe.look_aheads = {stated.count("encoder_config.default_num_lookahead_tokens", 13, most_look_ahead)};
    constexpr std::string_view supported = "encoder_config.supported_num_lookahead_tokens";
    for (const Json& each : stated.at(supported))
      recipe.look_aheads.push_back(stated.count(each, supported, most_look_ahead));
  }
  INGOT_CHECK(read_processor(checkpoint, recipe));
  recipe.default_prompt = stated.count("default_prompt_id", recipe.default_prompt, SIZE_MAX);
  if (json.contains("blank_token_id") && member(json, "vocab_size").is_number_unsigned()) {
    stated.expect("blank_token_id", json["vocab_size"].get<std::uint64_t>() - 1);
  }
  INGOT_CHECK(stated.status());
  return recipe;
}

/// `att_context_size` is one pair of left and right context, or a list of them; -1 is unlimited.
inline void read_nemo_contexts(Stated& stated, Recipe& recipe) {
  constexpr std::string_view path = "encoder.att_context_size";
  const Json& contexts = stated.at(path);
  const bool is_list = contexts.is_array() && !contexts.empty() && contexts[0].is_array();
  const Json pairs = is_list ? contexts : Json::array({contexts});
  if (contexts.is_null() || pairs[0] == Json::array({-1, -1})) return;
  for (const Json& pair : pairs) {
    if (!pair.is_array() || pair.size() != 2 || pair[0] != pairs[0][0]) {
      return stated.refuse(path, contexts, "pairs with one left context");
    }
    recipe.left_context = stated.count(pair[0], path, most_left_context);
    recipe.look_aheads.push_back(stated.count(pair[1], path, most_look_ahead));
  }
}

/// The depthwise convolution's padding is "causal", absent for centred, or the frames before and after.
inline void expect_nemo_padding(Stated& stated, bool streaming) {
  constexpr std::string_view path = "encoder.conv_context_size";
  const Json& padding = stated.at(path);
  const bool is_pair = padding.is_array() && padding.size() == 2;
  const bool causal = padding == "causal" || (is_pair && padding[1] == 0);
  const bool centred = padding.is_null() || (is_pair && padding[0] == padding[1]);
  if (streaming && !causal) stated.refuse(path, padding, "causal in a streaming model");
  if (!streaming && !centred) stated.refuse(path, padding, "centred in an offline model");
}

/// Absent values are NeMo's defaults.
inline Result<Recipe> recipe_of_nemo(const Checkpoint& checkpoint) {
  INGOT_TRY(const Json json, checkpoint.json("model_config.json"));
  if (!json.contains("encoder")) return fail("NeMo's weights need their configuration: import the whole .nemo file");
  Stated stated("model_config.yaml", json);
  Recipe recipe{.bands = stated.count("preprocessor.features", 64, most_bands),
                .scales_input = stated.flag("encoder.xscaling", true)};
  read_nemo_contexts(stated, recipe);
  const bool streaming = !recipe.look_aheads.empty();
  stated.expect("preprocessor.sample_rate", 16000);
  stated.expect("preprocessor.window_stride", 0.01);
  stated.expect("preprocessor.window_size", 0.025);
  stated.expect("preprocessor.window", "hann");
  stated.expect("preprocessor.n_fft", 512);
  stated.expect("preprocessor.preemph", 0.97);
  stated.expect("preprocessor.normalize", streaming ? "NA" : "per_feature");
  stated.expect("encoder.self_attention_model", "rel_pos");
  stated.expect("encoder.causal_downsampling", streaming);
  expect_nemo_padding(stated, streaming);
  if (streaming) stated.expect("encoder.att_context_style", "chunked_limited");
  stated.expect("joint.jointnet.activation", "relu");
  stated.expect_durations("model_defaults.tdt_durations");
  stated.read_prompts("model_defaults.prompt_dictionary", recipe);
  recipe.symbols_per_frame =
      stated.count("decoding.greedy.max_symbols", recipe.symbols_per_frame, fastconformer::Habits::most_symbols);
  INGOT_CHECK(stated.status());
  return recipe;
}

/// A burn-onnx table states none of this. These are the values of Nemotron 3.5, at the latency of its known export.
inline Recipe recipe_of_burn_table() {
  constexpr std::string_view languages =
      "en-US 0 en 0 en-GB 1 es-ES 2 es-US 3 es 3 zh-CN 4 hi-IN 6 ar-AR 7 fr-FR 8 fr 8 de-DE 9 de 9 ja-JP 10 ru-RU 11 "
      "pt-BR 12 pt-PT 13 pt 13 ko-KR 14 it-IT 15 nl-NL 16 pl-PL 17 tr-TR 18 uk-UA 19 ro-RO 20 cs-CZ 22 hu-HU 23 "
      "sv-SE 24 da-DK 25 fi-FI 26 sk-SK 28 hr-HR 29 bg-BG 30 vi-VN 33 et-EE 60 fr-CA 100 auto 101 nb-NO 103";
  Recipe recipe{.bands = 128, .left_context = 56, .look_aheads = {6, 0, 3, 13}};
  const std::vector<std::string_view> words = split(languages, " ");
  for (size_t at = 0; at < words.size(); at += 2) recipe.prompts.emplace(words[at], *parse_count(words[at + 1]));
  recipe.default_prompt = recipe.prompts["auto"];
  return recipe;
}

inline Result<Recipe> recipe_of(const Tensors& tensors) {
  if (tensors.naming() == Naming::burn) return recipe_of_burn_table();
  if (tensors.naming() == Naming::nemo) return recipe_of_nemo(tensors.checkpoint());
  return recipe_of_transformers(tensors.checkpoint(), tensors.naming() == Naming::streaming_transformers);
}

}  // namespace ingot::inline INGOT_ABI::import::conformer
