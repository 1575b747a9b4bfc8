#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include <ingot/layers/batch_norm.hpp>
#include <ingot/layers/conv2d_depthwise.hpp>
#include <ingot/layers/conv2d_products.hpp>
#include <ingot/layers/conv2d_winograd.hpp>
#include <ingot/layers/conv_blocks.hpp>
#include <ingot/layers/conv_config.hpp>

namespace ingot::inline INGOT_ABI {

/// The options of `Conv2d`, with PyTorch's meanings and defaults.
struct Conv2dConfig {
  static constexpr size_t automatic = ConvConfig::automatic;
  static constexpr size_t same = ConvConfig::same;

  size_t in = 0;
  size_t out = 0;
  Size2d kernel = 1;
  Size2d stride = 1;
  Size2d dilation = 1;
  Size2d padding = 0;  ///< On both sides, or `Conv2dConfig::same`.
  size_t groups = 1;
  bool bias = true;
  Padding padding_mode = Padding::zeros;
  Activation activation = Activation::none;
  /// The side of Winograd's tiles, 4 or 2, or 0 for none. They need f32, a 3x3 kernel, and a stride, dilation and
  /// groups of 1; they take 4 or 1.8 times the memory for weights. `automatic` takes them from 16 channels on.
  size_t winograd = automatic;

  [[nodiscard]] constexpr bool is_valid() const noexcept {
    return kernel.area() * stride.area() * dilation.area() * groups > 0 && in % groups == 0 && out % groups == 0;
  }

  [[nodiscard]] constexpr bool suits_winograd() const noexcept {
    return kernel == 3 && stride == 1 && dilation == 1 && groups == 1;
  }

  [[nodiscard]] constexpr size_t winograd_tile(Precision precision) const noexcept {
    if (precision != Precision::f32) return 0;
    if (winograd != automatic) return winograd;
    if (!suits_winograd() || std::min(in, out) < panel_width) return 0;
    // Wide layers see small images, where fetching the larger filters would take longer than they save.
    return in * out <= size_t{256} * 256 ? 4 : 2;
  }

  [[nodiscard]] constexpr Window2d window() const noexcept {
    const auto axis = [&](size_t Size2d::* side) {
      WindowAxis along{kernel.*side, stride.*side, dilation.*side, padding.*side, padding.*side};
      if (padding.*side == same)
        along = {along.kernel, along.stride, along.dilation, (along.span() - 1) / 2, along.span() / 2};
      return along;
    };
    return {axis(&Size2d::height), axis(&Size2d::width)};
  }
};

namespace detail {

/// An exporter that folds a norm gives the convolution a bias, which `bias = false` would silently drop.
template <bool Bias, class At>
concept keeps_its_bias = Bias || !decltype(inside<"bias">(At()))::exists;

/// Row-major weights, with a bias that lives as long as the model.
struct Filters {
  std::vector<float> values;
  std::span<float> bias;

  Filters(const Weights& weights, std::vector<float> stored, const float* stored_bias, size_t outputs)
      : values(std::move(stored)), bias(weights.allocate<float>(outputs)) {
    if (stored_bias != nullptr) std::copy_n(stored_bias, outputs, bias.begin());
  }

  /// Takes in a scale and a shift of the outputs.
  INGOT_NOINLINE void fold(VectorView<const float> scale, VectorView<const float> shift) noexcept {
    const size_t size = values.size() / bias.size();
    for (size_t output = 0; output < bias.size(); ++output) {
      for (float& value : std::span(values).subspan(output * size, size)) value *= scale[output];
      bias[output] = bias[output] * scale[output] + shift[output];
    }
  }
};

}  // namespace detail

/// `torch.nn.Conv2d` on an image `[height, width, channels]`, whose height and width may be static or dynamic. With one
/// group it runs in the precision that the table gives its `weight`, and otherwise in f32.
template <Conv2dConfig Config>
class Conv2d {
  static_assert(Config.is_valid(), "kernel, stride and dilation must be above 0, and groups must divide in and out");
  static constexpr Window2d window = Config.window();
  static constexpr Shape shape{Config.out, Config.in / Config.groups, Config.kernel.height, Config.kernel.width};
  static constexpr bool depthwise = Config.groups > 1 && Config.groups == Config.in&& Config.groups == Config.out;

 public:
  static constexpr Activation activation = Config.activation;

  INGOT_REFUSE_WRONG_SHAPE(Conv2d, "weight", shape);
  template <class At>
    requires detail::keeps_its_bias<Config.bias, At>
  Conv2d(const Weights& weights, At place) {
    if constexpr (Config.groups == 1 && Config.winograd_tile(precision_at<At>) == 0) {
      keep(weights, weights.matrix<shape, Config.bias>(place), detail::convolve_patches<precision_at<At>>);
    } else {
      bind<precision_at<At>>(weights, filters_at(weights, place));
    }
  }

  /// Folds in the `BatchNorm2d` that follows it, which then costs nothing.
  template <class At, class NormAt>
    requires detail::keeps_its_bias<Config.bias, At>
  Conv2d(const Weights& weights, At place, NormAt norm_place, float epsilon = 1e-5F) {
    detail::Filters filters = filters_at(weights, place);
    const BatchNorm<Config.out> norm(weights, norm_place, epsilon);
    filters.fold(norm.scale(), norm.shift());
    bind<precision_at<At>>(weights, std::move(filters));
  }

  template <class T, size_t Height, size_t Width, size_t Channels, size_t In = Config.in>
    requires channels_match<Channels, In> && image_fits<Height, Width, window>
  auto operator()(View<T, Height, Width, Channels> x, Context context) const noexcept {
    const auto y = detail::window_output<window, Config.out>(x, context);
    run(x, false, y, context);
    return y;
  }

  /// `sum = activation(sum + convolution(x))`, which is how a residual block ends. `sum` must not be `x`.
  template <size_t SumHeight, size_t SumWidth, size_t SumChannels, class T, size_t Height, size_t Width,
            size_t Channels>
    requires channels_match<Channels, Config.in> && channels_match<SumChannels, Config.out> &&
             extents_match<SumHeight, window.rows.outputs(Height)> &&
             extents_match<SumWidth, window.columns.outputs(Width)>
  void accumulate(View<float, SumHeight, SumWidth, SumChannels> sum, View<T, Height, Width, Channels> x,
                  Context context) const noexcept {
    INGOT_ASSERT(
        sum.extent(0) == window.rows.outputs(x.extent(0)) && sum.extent(1) == window.columns.outputs(x.extent(1)),
        "two branches differ in height or width");
    INGOT_ASSERT(detail::has_even_pixels<float>(sum) && (sum.data() != x.data() || sum.empty()),
                 "Conv2d cannot accumulate into its input, or into a part of an image's width");
    run(x, true, sum, context);
  }

 private:
  using Form = void (*)(const detail::Conv2dCall&, Context) noexcept;

  template <class At>
  static detail::Filters filters_at(const Weights& weights, At place) {
    return {weights, weights.copy_of<shape>(inside<"weight">(place)),
            detail::bias_of<Config.out, Config.bias>(weights, place), Config.out};
  }

  template <Precision P>
  INGOT_NOINLINE void bind(const Weights& weights, detail::Filters filters) {
    const auto pack = [&](std::span<const float> values, const Shape& packed_shape, Precision precision) {
      PackedMatrix packed = weights.packed(values, packed_shape, precision);
      packed.bias = filters.bias.data();
      return packed;
    };
    if constexpr (constexpr size_t tile = Config.winograd_tile(P); tile != 0) {
      static_assert(Config.suits_winograd(), "this convolution cannot have Winograd's form");
      const std::vector<float> values = winograd_filters<tile>(filters.values, Config.out, Config.in);
      keep(weights, pack(values, {values.size() / Config.in, Config.in}, P), detail::convolve_winograd<tile>);
    } else if constexpr (depthwise) {
      constexpr bool usual = Config.kernel == 3 && (Config.stride == 1 || Config.stride == 2) && Config.dilation == 1 &&
                             window.rows.before == 1 && window.columns.before == 1 &&
                             Config.padding_mode == Padding::zeros;
      keep(weights, pack(filters.values, shape, Precision::f32), detail::convolve_depthwise<usual>);
    } else if constexpr (Config.groups == 1) {
      keep(weights, pack(filters.values, shape, P), detail::convolve_patches<P>);
    } else {
      const ConvConfig flat{.in = Config.in, .out = Config.out, .kernel = window.area(), .groups = Config.groups};
      blocks_ = pack_blocks(weights, detail::GroupedWeights{flat, std::move(filters.values), filters.bias.data()});
      form_ = detail::convolve_patches<Precision::f32>;
    }
  }

  void keep(const Weights& weights, const PackedMatrix& packed, Form form) {
    blocks_ =
        detail::keep_blocks(weights, std::array{detail::ConvBlock{packed, 0, {0, Config.in}, {0, window.area()}}});
    form_ = form;
  }

  void run(GridView<const float> x, bool accumulates, GridView<float> y, Context context) const noexcept {
    if (y.empty()) return;
    const auto scope = context.scope();
    detail::Conv2dCall call{x, window, blocks_, Config.activation, accumulates, y};
    if constexpr (Config.padding_mode != Padding::zeros) call = detail::padded(call, Config.padding_mode, context);
    form_(call, context);
  }

  std::span<const detail::ConvBlock> blocks_;
  Form form_ = nullptr;  // Chosen where the table is known, so that only that one is compiled.
};

}  // namespace ingot::inline INGOT_ABI
