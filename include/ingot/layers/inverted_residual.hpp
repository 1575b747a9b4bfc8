#pragma once

#include <ingot/layers/inverted_residual_bands.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

struct InvertedResidualConfig {
  size_t height = 0;  ///< Of the input.
  size_t width = 0;
  size_t in = 0;
  size_t hidden = 0;
  size_t out = 0;
  size_t stride = 1;
  bool same_padding = false;
  /// The expansion is a network's stem, a full 3x3 convolution of stride 2, and not a 1x1 one.
  bool stem = false;
  bool residual = true;  ///< Where the shapes allow it. With a stem, it is the stem's output that is added.
  bool fine = false;     ///< In 16 bits, each filtered pixel gets a scale of its own, which costs a pass.

  [[nodiscard]] constexpr Window3x3 stem_window() const noexcept {
    return stem ? Window3x3::over(height, width, 2, same_padding) : Window3x3{};
  }
  [[nodiscard]] constexpr Window3x3 window() const noexcept {
    return Window3x3::over(divide_up(height, stem ? 2 : 1), divide_up(width, stem ? 2 : 1), stride, same_padding);
  }
  [[nodiscard]] constexpr size_t output_size() const noexcept {
    return window().output_height() * window().output_width() * out;
  }
};

/// `project(relu6(depthwise(relu6(expand(x)))))`, plus `x` where the shapes allow it.
template <InvertedResidualConfig Config>
class InvertedResidual {
 public:
  using Input = View<const float, Config.height, Config.width, Config.in>;
  using Output = View<float, Config.window().output_height(), Config.window().output_width(), Config.out>;

  /// Binds `expand`, `depthwise` and `project` inside `place`.
  template <class At>
  InvertedResidual(const Weights& weights, At place) : InvertedResidual(weights, place, inside<"expand">(place)) {}

  /// The same with the expansion somewhere else.
  template <class At, class ExpandAt>
  InvertedResidual(const Weights& weights, At place, ExpandAt expand)
      : parts_{bind<Shape{Config.hidden, Config.in, expand_taps, expand_taps}>(weights, expand),
               bind<Shape{Config.hidden, 1, 3, 3}>(weights, inside<"depthwise">(place)),
               bind<Shape{Config.out, Config.hidden, 1, 1}>(weights, inside<"project">(place)),
               Config.window(),
               Config.stem_window(),
               Config.residual && Config.stride == 1 && Config.out == (Config.stem ? Config.hidden : Config.in),
               Config.fine},
        run_(&detail::InvertedResidualBands<multiplied_in<decltype(inside<"project">(place))>>::run) {}

  /// `y` is the caller's, so that a chain of blocks can take turns on two buffers. It must not overlap `x`.
  void operator()(Input x, Output y, Context context) const noexcept { run_(parts_, x, y, context); }

 private:
  static constexpr size_t expand_taps = Config.stem ? 3 : 1;

  /// A block's weights are few, so where floats multiply faster than 16-bit integers it is worth widening them.
  template <class At>
  static constexpr Precision multiplied_in =
      precision_at<At> == Precision::int16 && !int16_beats_f32 ? Precision::f32 : precision_at<At>;

  template <Shape Want, class At>
  static PackedMatrix bind(const Weights& weights, At layer) {
    const PackedMatrix stored = weights.matrix<Want, true>(layer);
    if constexpr (multiplied_in<At> == precision_at<At>) {
      return stored;
    } else {
      const PackedMatrix wide = weights.packed(weights.copy_of<Want>(inside<"weight">(layer)), Want, multiplied_in<At>);
      return {wide.format, wide.panels, stored.bias};
    }
  }

  detail::InvertedResidualParts parts_;
  void (*run_)(const detail::InvertedResidualParts&, GridView<const float>, GridView<float>, Context) noexcept;
};

}  // namespace ingot::inline INGOT_ABI
