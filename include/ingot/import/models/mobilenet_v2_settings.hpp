#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <ingot/import/models/mobilenet_v2_names.hpp>
#include <ingot/import/plan.hpp>

namespace ingot::inline INGOT_ABI::import::mobilenet {

inline constexpr auto flags = std::to_array<Flag>({
    {"--input-size", "SIDE|HxW", "The network's input in pixels", 2},
    {"--resize", "SIDE", "A photo's short side before its centre is cropped"},
    {"--filter", "bilinear|bicubic", "The filter that resizes it"},
    {"--mean", "R,G,B", "Subtracted from values of 0 to 1", 3},
    {"--deviation", "R,G,B", "What they are then divided by", 3},
    {"--padding", "symmetric|same", "PyTorch's padding, or TensorFlow's"},
});

/// A value that a checkpoint may state, in the form of its flag; empty if it does not.
using Statements = std::map<std::string_view, std::string>;

/// A number, a name or a list of numbers, as a flag would give it.
inline std::string as_flag_value(const Json& value) {
  std::string text;
  for (const Json& item : value) text += join(text.empty() ? "" : ",", item.is_string() ? text_of(item) : dump(item));
  return text;
}

inline Statements stated_by_timm(const Json& config) {
  const Json& recipe = config.contains("pretrained_cfg") ? member(config, "pretrained_cfg") : config;
  Statements stated{{"--filter", as_flag_value(member(recipe, "interpolation"))},
                    {"--mean", as_flag_value(member(recipe, "mean"))},
                    {"--deviation", as_flag_value(member(recipe, "std"))}};
  const auto size = counts_at(recipe, "input_size");
  if (!size || size->size() != 3) return stated;
  stated["--input-size"] = join((*size)[1], ",", (*size)[2]);
  if (const Json& kept = member(recipe, "crop_pct"); kept.is_number()) {
    stated["--resize"] = dump(std::floor(static_cast<double>(std::max((*size)[1], (*size)[2])) / kept.get<double>()));
  }
  return stated;
}

inline Result<Statements> stated_by_transformers(const Json& config, const Json& processor) {
  const auto differs = [](const Json& value, const Json& usual) { return !value.is_null() && value != usual; };
  if (differs(member(config, "hidden_act"), "relu6") || differs(member(config, "output_stride"), 32)) {
    return fail("config.json: only hidden_act \"relu6\" and output_stride 32 are supported");
  }
  const Json& size = member(processor, "size");
  Statements stated{{"--input-size", as_flag_value(member(processor, "crop_size"))},  // The height sorts first.
                    {"--resize", as_flag_value(size.is_object() ? member(size, "shortest_edge") : size)},
                    {"--mean", as_flag_value(member(processor, "image_mean"))},
                    {"--deviation", as_flag_value(member(processor, "image_std"))}};
  if (stated["--input-size"].empty()) stated["--input-size"] = as_flag_value(member(config, "image_size"));
  if (differs(member(processor, "do_normalize"), true)) {
    stated["--mean"] = "0";
    stated["--deviation"] = "1";
  }
  std::string& filter = stated["--filter"] = as_flag_value(member(processor, "resample"));
  if (filter == "2" || filter == "3") filter = filter == "2" ? "bilinear" : "bicubic";  // Pillow's numbers.
  if (const Json& same = member(config, "tf_padding"); same.is_boolean()) {
    stated["--padding"] = same.get<bool>() ? "same" : "symmetric";
  }
  return stated;
}

inline Statements stated_by_ingot(const WeightTable& table) {
  const auto list = [&](std::span<const std::string_view> names) {
    Json values;
    for (const std::string_view name : names) values.push_back(table.setting(name, 0));
    return as_flag_value(values);
  };
  return {{"--input-size", list(std::to_array<std::string_view>({"input_height", "input_width"}))},
          {"--resize", dump(table.setting("resize", 0))},
          {"--filter", table.setting("bicubic", 0) != 0 ? "bicubic" : "bilinear"},
          {"--mean", list(mobilenet_v2::mean_settings)},
          {"--deviation", list(mobilenet_v2::deviation_settings)},
          {"--padding", table.setting("same_padding", 0) != 0 ? "same" : "symmetric"}};
}

inline Result<Statements> stated_by(const Checkpoint& checkpoint, Naming naming) {
  if (checkpoint.directory) return stated_by_ingot(checkpoint.directory->table());
  INGOT_TRY(const Json config, checkpoint.json("config.json"));
  if (naming != Naming::transformers) return stated_by_timm(config);
  INGOT_TRY(const Json processor, checkpoint.json("preprocessor_config.json"));
  return stated_by_transformers(config, processor);
}

/// Takes each value from its flag, or else from the checkpoint, or else assumes it and says so.
class Chooser {
 public:
  static constexpr size_t max_side = 16384;

  Chooser(const Options& options, Statements stated, Plan& plan)
      : options_(options), stated_(std::move(stated)), plan_(plan) {}

  /// Whether the choice is `second` rather than `first`.
  Result<bool> either(std::string_view flag, std::string_view first, std::string_view second, bool usually_second) {
    const std::string text = choose(flag, usually_second ? second : first);
    if (text != first && text != second) return refuse(flag, text, join(first, " or ", second));
    return text == second;
  }

  Result<std::array<float, 3>> colour(std::string_view flag, std::string_view usual, bool positive) {
    const std::string text = choose(flag, usual);
    const auto values = parse<3>(text, positive ? 1e-6 : -1e6, 1e6);
    if (!values) return refuse(flag, text, positive ? "one or three positive numbers" : "one or three numbers");
    std::array<float, 3> narrow{};
    std::ranges::transform(*values, narrow.begin(), [](double value) { return static_cast<float>(value); });
    return narrow;
  }

  Result<std::array<size_t, 2>> input_size() {
    const std::string text = choose("--input-size", join(mobilenet_v2::Config().input_height));
    const auto sides = parse<2>(text, 1, max_side);
    if (!sides || !is_whole((*sides)[0]) || !is_whole((*sides)[1])) {
      return refuse("--input-size", text, join("a side, or a height and a width, from 1 to ", max_side));
    }
    return std::array{static_cast<size_t>((*sides)[0]), static_cast<size_t>((*sides)[1])};
  }

  /// Another input size than the checkpoint's keeps the share of the photo that is cropped.
  Result<size_t> resize(size_t input_side) {
    double ratio = static_cast<double>(mobilenet_v2::Preparation().resize) / mobilenet_v2::Config().input_height;
    const auto stated_input = parse<2>(stated_["--input-size"], 1, max_side);
    const auto stated_resize = parse<1>(stated_["--resize"], 1, max_side);
    if (options_.flags.contains("--input-size")) {
      if (stated_input && stated_resize) ratio = (*stated_resize)[0] / std::ranges::max(*stated_input);
      stated_.erase("--resize");
    }
    const auto side = static_cast<double>(input_side);
    const std::string text = choose("--resize", join(std::min(static_cast<size_t>(side * ratio + 1e-6), max_side)));
    const auto value = parse<1>(text, side, max_side);
    if (!value || !is_whole((*value)[0])) {
      return refuse("--resize", text, join("a side from the input's ", input_side, " to ", max_side));
    }
    return static_cast<size_t>((*value)[0]);
  }

 private:
  std::string choose(std::string_view flag, std::string_view usual) {
    if (const auto given = options_.flags.find(flag); given != options_.flags.end()) return given->second;
    if (!stated_[flag].empty()) return stated_[flag];
    plan_.assume(flag, usual);
    return std::string(usual);
  }

  [[nodiscard]] Error refuse(std::string_view flag, std::string_view text, std::string_view expected) const {
    return fail(options_.flags.contains(flag) ? "" : "the checkpoint's value for ", flag, " is ", quote(text),
                ", but must be ", expected);
  }

  static bool is_whole(double value) { return value == std::floor(value); }

  /// One number stands for all.
  template <size_t Count>
  static std::optional<std::array<double, Count>> parse(std::string_view text, double least, double most) {
    const std::vector<std::string_view> parts = split(text, ",x ");
    if (parts.size() != 1 && parts.size() != Count) return std::nullopt;
    std::array<double, Count> values{};
    for (size_t index = 0; index < Count; ++index) {
      const Result<double> value = parse_real(parts[index % parts.size()]);
      if (!value || std::isnan(*value) || *value < least || *value > most) return std::nullopt;
      values[index] = *value;
    }
    return values;
  }

  const Options& options_;
  Statements stated_;
  Plan& plan_;
};

/// Adds what the tensors cannot tell: the input, the padding, and how photos are prepared.
inline Result<> plan_settings(const Checkpoint& checkpoint, Naming naming, const Options& options, Plan& plan) {
  INGOT_TRY(Statements stated, stated_by(checkpoint, naming));
  Chooser chooser(options, std::move(stated), plan);
  const bool from_google = naming == Naming::transformers;
  mobilenet_v2::Config config;
  mobilenet_v2::Preparation preparation;
  INGOT_TRY(const auto input, chooser.input_size());
  config.input_height = input[0];
  config.input_width = input[1];
  INGOT_TRY(config.same_padding, chooser.either("--padding", "symmetric", "same", from_google));
  INGOT_TRY(preparation.resize, chooser.resize(std::ranges::max(input)));
  INGOT_TRY(preparation.bicubic, chooser.either("--filter", "bilinear", "bicubic", naming == Naming::timm));
  const auto usual = [&](const std::array<float, 3>& imagenet) {
    return from_google ? "0.5" : fmt::format("{},{},{}", imagenet[0], imagenet[1], imagenet[2]);
  };
  INGOT_TRY(preparation.mean, chooser.colour("--mean", usual(preparation.mean), false));
  INGOT_TRY(preparation.deviation, chooser.colour("--deviation", usual(preparation.deviation), true));
  preparation.crop_rounds_down =
      checkpoint.directory ? checkpoint.directory->table().setting("crop_rounds_down", 0) != 0 : from_google;
  for (const Setting& setting : mobilenet_v2::settings_of(config, preparation)) plan.set(setting);
  return {};
}

}  // namespace ingot::inline INGOT_ABI::import::mobilenet
