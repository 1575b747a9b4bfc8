#pragma once

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include <ingot/kernels/pooling.hpp>
#include <ingot/layers/inverted_residual.hpp>
#include <ingot/layers/linear.hpp>
#include <ingot/models/mobilenet_v2_table.hpp>
#include <ingot/weights/load.hpp>

namespace ingot::inline INGOT_ABI {

namespace mobilenet_v2 {

/// The channels that a layer of a table puts out.
constexpr size_t outputs_of(const WeightTable& table, std::string_view layer) noexcept {
  return table[Name::join(layer, ".weight")].shape[0];
}

/// The shapes of every block. The first has no expansion of its own, so the stem serves as that.
constexpr auto block_configs(const WeightTable& table) noexcept {
  std::array<InvertedResidualConfig, blocks.size()> configs{};
  InvertedResidualConfig next{.height = static_cast<size_t>(table.setting("input_height", 224)),
                              .width = static_cast<size_t>(table.setting("input_width", 224)),
                              .in = 3,
                              .same_padding = table.setting("same_padding", 0) != 0};
  for (size_t index = 0; index < blocks.size(); ++index) {
    next.stem = index == 0;
    next.hidden = outputs_of(table, next.stem ? Name::join("stem") : Name::join("blocks.", index, ".expand"));
    next.out = outputs_of(table, Name::join("blocks.", index, ".project"));
    next.residual = index != 0 || table.setting(omits_first_residual, 0) == 0;
    next.fine = index + 1 == blocks.size();  // Its rounding weighs as much in the logits as that of all others.
    next.stride = blocks[index].stride;
    configs[index] = next;
    next.height = configs[index].window().output_height();
    next.width = configs[index].window().output_width();
    next.in = next.out;
  }
  return configs;
}

/// The preparation that a weight file asks for, for an input whose longer side is `crop`.
inline Preparation preparation_of(const Weights& weights, size_t crop) {
  constexpr double largest_resize = 16384;
  Preparation preparation;
  const double resize = weights.setting("resize", static_cast<double>(crop));
  if (resize >= static_cast<double>(crop) && resize <= largest_resize) {
    preparation.resize = static_cast<size_t>(resize);
  } else {
    weights.refuse(fail("the setting resize must lie between the input size, ", crop, ", and 16384"));
  }
  preparation.bicubic = weights.setting("bicubic", 0) != 0;
  preparation.crop_rounds_down = weights.setting("crop_rounds_down", 0) != 0;
  for (size_t channel = 0; channel < 3; ++channel) {
    const auto read = [&](std::string_view name, float& value) {
      value = static_cast<float>(weights.setting(name, value));
    };
    read(mean_settings[channel], preparation.mean[channel]);
    read(deviation_settings[channel], preparation.deviation[channel]);
  }
  return preparation;
}

}  // namespace mobilenet_v2

/// MobileNetV2 of any width, input size and class count, all read from the table. `Classifier` runs it on photos.
template <const WeightTable& Table>
class MobileNetV2 {
  static constexpr auto configs = mobilenet_v2::block_configs(Table);
  using BlockIndices = std::make_index_sequence<configs.size()>;

  template <size_t Index>
  using Block = InvertedResidual<configs[Index]>;

 public:
  static constexpr size_t height = configs[0].height;
  static constexpr size_t width = configs[0].width;
  static constexpr size_t feature_count = mobilenet_v2::outputs_of(Table, "head");
  static constexpr size_t classes = mobilenet_v2::outputs_of(Table, "classifier");

  /// Normalised RGB, channels last.
  using Input = View<const float, height, width, 3>;

  explicit MobileNetV2(Weights weights) : weights_(std::move(weights)) {}

  /// The pooled features, which the classifier, or a head of your own, takes.
  View<float, feature_count> features(Input image, Context context) const noexcept {
    const auto pooled = context.scratch<float, feature_count>();
    const auto scope = context.scope();
    const auto x = run_blocks(image, context);
    global_average_pool(head_(x.template reshape<dynamic_extent, configs.back().out>(), context), pooled);
    return pooled;
  }

  View<float, classes> logits(View<const float, feature_count> pooled, Context context) const noexcept {
    return classifier_(pooled.template reshape<1, feature_count>(), context)[0];
  }

  View<float, classes> operator()(Input image, Context context) const noexcept {
    return logits(features(image, context), context);
  }

  /// Reads the mapped weights in now, so that no call waits for a page of them.
  void prefault() const noexcept { weights_.prefault(); }

  /// The class names, if the weights came with them.
  [[nodiscard]] const StringList& labels() const noexcept { return labels_; }

  [[nodiscard]] const mobilenet_v2::Preparation& preparation() const noexcept { return preparation_; }

 private:
  using LastOutput = typename Block<configs.size() - 1>::Output;

  /// All blocks but the last take turns on two buffers, which are given back before the head takes its own.
  LastOutput run_blocks(Input image, Context context) const noexcept {
    const LastOutput last(context.scratch<float, configs.back().output_size()>().data());
    const auto scope = context.scope();
    run_from<0>(
        image, {context.scratch<float, largest_output(0)>().data(), context.scratch<float, largest_output(1)>().data()},
        last, context);
    return last;
  }

  template <size_t Index>
  void run_from(typename Block<Index>::Input x, std::array<float*, 2> buffers, LastOutput last,
                Context context) const noexcept {
    if constexpr (Index + 1 == configs.size()) {
      std::get<Index>(blocks_)(x, last, context);
    } else {
      const typename Block<Index>::Output y(buffers[Index % 2]);
      std::get<Index>(blocks_)(x, y, context);
      run_from<Index + 1>(y, buffers, last, context);
    }
  }

  /// Among every second block from `first` on.
  static constexpr size_t largest_output(size_t first) noexcept {
    size_t largest = 0;
    for (size_t index = first; index < configs.size(); index += 2) {
      largest = std::max(largest, configs[index].output_size());
    }
    return largest;
  }

  template <size_t... Later>
  static std::tuple<Block<0>, Block<Later>...> bind_blocks(const Weights& weights,
                                                           std::index_sequence<0, Later...> /*all*/) {
    return {Block<0>(weights, at<Table, "blocks", 0>, at<Table, "stem">),
            Block<Later>(weights, at<Table, "blocks", Later>)...};
  }

  Weights weights_;
  decltype(bind_blocks(weights_, BlockIndices())) blocks_ = bind_blocks(weights_, BlockIndices());
  Linear<LinearConfig{.in = configs.back().out, .out = feature_count, .activation = Activation::relu6, .unit_axes = 2}>
      head_{weights_, at<Table, "head">};
  Linear<LinearConfig{.in = feature_count, .out = classes}> classifier_{weights_, at<Table, "classifier">};
  StringList labels_ = weights_.strings("labels");
  mobilenet_v2::Preparation preparation_ = mobilenet_v2::preparation_of(weights_, std::max(height, width));
};

}  // namespace ingot::inline INGOT_ABI
