#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include <ingot/weights/table_builder.hpp>

namespace ingot::inline INGOT_ABI {

/// The architecture of Sandler et al., "MobileNetV2: Inverted Residuals and Linear Bottlenecks" (2018).
namespace mobilenet_v2 {

inline constexpr std::string_view model_name = "mobilenetv2";

struct Block {
  size_t channels;  ///< Of the output, at width 1.
  size_t stride;
};

inline constexpr auto blocks = std::to_array<Block>({{16, 1},
                                                     {24, 2},
                                                     {24, 1},
                                                     {32, 2},
                                                     {32, 1},
                                                     {32, 1},
                                                     {64, 2},
                                                     {64, 1},
                                                     {64, 1},
                                                     {64, 1},
                                                     {96, 1},
                                                     {96, 1},
                                                     {96, 1},
                                                     {160, 2},
                                                     {160, 1},
                                                     {160, 1},
                                                     {320, 1}});

/// How a picture becomes the input. A weight file carries its own, so these do not change a model's type.
struct Preparation {
  size_t resize = 256;  ///< The short side, before the centre is cropped.
  bool bicubic = false;
  bool crop_rounds_down = false;  ///< As transformers does; torchvision and timm round a half to even.
  std::array<float, 3> mean{0.485F, 0.456F, 0.406F};
  std::array<float, 3> deviation{0.229F, 0.224F, 0.225F};
};

/// The defaults describe timm's `mobilenetv2_100`, torchvision's and the ONNX model zoo's.
struct Config {
  Precision precision = Precision::int16;
  size_t width_percent = 100;
  size_t input_height = 224;
  size_t input_width = 224;
  size_t classes = 1000;
  bool same_padding = false;  ///< TensorFlow's: a stride of 2 over an even size pads only the far side.
};

/// Set for transformers, whose first block has no residual even at the narrow widths where its shapes allow one.
inline constexpr std::string_view omits_first_residual = "omits_first_residual";

inline constexpr std::array<std::string_view, 3> mean_settings{"mean_red", "mean_green", "mean_blue"};
inline constexpr std::array<std::string_view, 3> deviation_settings{"deviation_red", "deviation_green",
                                                                    "deviation_blue"};

constexpr auto settings_of(const Config& config, const Preparation& preparation) noexcept {
  const auto fixed = [](std::string_view name, auto value) { return Setting{name, static_cast<double>(value)}; };
  const auto free = [](std::string_view name, auto value) { return Setting{name, static_cast<double>(value), false}; };
  return std::array{fixed("input_height", config.input_height),
                    fixed("input_width", config.input_width),
                    fixed("same_padding", config.same_padding),
                    free("resize", preparation.resize),
                    free("bicubic", preparation.bicubic),
                    free("crop_rounds_down", preparation.crop_rounds_down),
                    free(mean_settings[0], preparation.mean[0]),
                    free(mean_settings[1], preparation.mean[1]),
                    free(mean_settings[2], preparation.mean[2]),
                    free(deviation_settings[0], preparation.deviation[0]),
                    free(deviation_settings[1], preparation.deviation[1]),
                    free(deviation_settings[2], preparation.deviation[2])};
}

/// Only the 1x1 convolutions and the classifier are narrowed: the 3x3 ones are a tenth of the work, and sensitive.
constexpr Precision precision_of(const Shape& shape, Precision chosen) noexcept {
  return shape.rank == 2 || (shape.rank == 4 && shape[2] == 1) ? chosen : Precision::f32;
}

/// Scales a channel count to the nearest multiple of 8 that loses no more than a tenth.
constexpr size_t scaled(size_t channels, size_t percent) noexcept {
  const size_t rounded = std::max<size_t>(8, (channels * percent + 400) / 800 * 8);
  return rounded * 1000 < channels * percent * 9 ? rounded + 8 : rounded;
}

/// Batch norms are folded into the convolutions, which therefore all have a bias. Labels are the asset `labels`.
constexpr TableBuilder describe(const Config& config) noexcept {
  constexpr size_t expansion = 6;
  TableBuilder table{model_name};
  const Preparation usual{.resize = std::max(config.input_height, config.input_width) * 8 / 7};
  for (const Setting& setting : settings_of(config, usual)) table.set(setting);
  const auto add = [&](std::string_view layer, const Shape& shape) {
    table.add_with_bias(layer, shape, precision_of(shape, config.precision));
  };
  size_t in = scaled(32, config.width_percent);
  add("stem", {in, 3, 3, 3});
  for (size_t index = 0; index < blocks.size(); ++index) {
    const size_t hidden = index == 0 ? in : in * expansion;
    const size_t out = scaled(blocks[index].channels, config.width_percent);
    if (index != 0) add(Name::join("blocks.", index, ".expand"), {hidden, in, 1, 1});
    add(Name::join("blocks.", index, ".depthwise"), {hidden, 1, 3, 3});
    add(Name::join("blocks.", index, ".project"), {out, hidden, 1, 1});
    in = out;
  }
  const size_t features = scaled(1280, std::max<size_t>(config.width_percent, 100));
  add("head", {features, in, 1, 1});
  add("classifier", {config.classes, features});
  return table;
}

/// `mobilenet_v2::table<{}>` fits the well-known ImageNet checkpoints; Google's have 1001 classes and SAME padding.
template <Config Of>
inline constexpr WeightTable table = built_table<Of>;

}  // namespace mobilenet_v2

}  // namespace ingot::inline INGOT_ABI
