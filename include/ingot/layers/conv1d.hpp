#pragma once

#include <array>
#include <type_traits>
#include <variant>
#include <vector>

#include <ingot/kernels/small_matmul.hpp>
#include <ingot/layers/conv_blocks.hpp>
#include <ingot/layers/conv_config.hpp>
#include <ingot/layers/sliding_window.hpp>
#include <ingot/layers/spectral_convolution.hpp>

namespace ingot::inline INGOT_ABI {

namespace detail {

constexpr WindowConfig window_of(const ConvConfig& config) noexcept {
  const size_t reach = config.reach();
  const bool same = config.padding == ConvConfig::same;
  const size_t before = same ? reach / 2 : config.padding;
  const size_t after = same ? reach - before : config.padding;
  return {config.in,          reach + 1, config.stride, config.causal ? reach : before, config.causal ? 0 : after,
          config.padding_mode};
}

/// Has a size of 0 for a convolution that is always direct.
constexpr SpectralFormat spectral_format_of(const ConvConfig& config) noexcept {
  SpectralFormat format{config.transform_size, config.in, config.out, config.kernel, config.dilation};
  if (config.transform_size != ConvConfig::automatic) return format;
  format.size = config.kernel <= 7 ? 16 : 32;
  const bool gains = config.kernel >= 7 && config.kernel <= 25 && std::min(config.in, config.out) >= 64;
  if (!gains || !format.is_valid() || config.stride != 1 || config.groups != 1) format.size = 0;
  return format;
}

}  // namespace detail

/// `torch.nn.Conv1d` over a stream, in f32. A call returns the frames that its input completes.
template <ConvConfig Config>
class Conv1d {
  static constexpr Shape shape{Config.out, Config.in / Config.groups, Config.kernel};
  static_assert(Config.is_valid(), "kernel, stride and dilation must be above 0, and groups must divide in and out");
  static_assert(Config.output_padding == 0, "only ConvTranspose1d has output_padding");
  static constexpr WindowConfig window = detail::window_of(Config);
  static constexpr SpectralFormat spectral = detail::spectral_format_of(Config);
  static_assert(spectral.size == 0 || (spectral.is_valid() && Config.stride == 1 && Config.groups == 1),
                "this convolution cannot have that transform_size");

 public:
  using State = SlidingWindow<window>;
  static constexpr Activation activation = Config.activation;

  /// The frames by which the output trails the stream, if the input trails it by `held`: what a `Delay` on a branch
  /// beside it must hold back.
  static constexpr size_t lag(size_t held = 0) noexcept { return window.lag(held); }

  INGOT_REFUSE_WRONG_SHAPE(Conv1d, "weight", shape);
  template <class At>
  Conv1d(const Weights& weights, At place) {
    static_assert(precision_at<At> == Precision::f32, "Conv1d needs f32 weights");
    if constexpr (Config.groups == 1) {
      bind(weights, weights.matrix<shape, Config.bias>(place));
    } else {
      blocks_ = pack_blocks(weights, detail::GroupedWeights{Config, weights.copy_of<shape>(inside<"weight">(place)),
                                                            detail::bias_of<Config.out, Config.bias>(weights, place)});
    }
  }

  /// With weights `[out, in, kernel]` that were computed, not stored.
  Conv1d(const Weights& weights, const PackedMatrix& packed)
    requires(Config.groups == 1)
  {
    bind(weights, packed);
  }

  template <class T, size_t Time, size_t Channels>
    requires channels_match<Channels, Config.in>
  INGOT_INLINE Frames<Config.out> operator()(View<T, Time, Channels> x, State& state, Context context) const noexcept {
    if constexpr (small_shape.is_small() && Config.groups == 1 && Config.padding_mode == Padding::zeros) {
      return run_small(x, state, context);
    } else {
      return (*this)(x, state, context, Prologue());
    }
  }

  template <class T, size_t Time, size_t Channels>
    requires channels_match<Channels, Config.in>
  Frames<Config.out> operator()(View<T, Time, Channels> x, State& state, Context context,
                                Prologue prologue) const noexcept {
    const Windows windows = state.peek(x, context);
    const Frames<Config.out> y = context.frames<Config.out>(windows.count);
    run({windows, prologue, nullptr, y}, context);
    state.advance(x, context);
    return y;
  }

  /// `y = skip + conv(prologue(x))` in one pass, for a residual connection. `skip` is what `peek` shows of a `Delay`'s
  /// state, and `y` has a frame for each of its windows.
  void add(const Windows& skip, Frames<Config.in, const float> x, Frames<Config.out> y, State& state, Context context,
           Prologue prologue = {}) const noexcept
    requires(Config.activation == Activation::none)
  {
    const Windows windows = state.peek(x, context);
    INGOT_ASSERT(context.dry || (skip.count == windows.count && skip.count == y.extent(0)),
                 "two branches differ in length: check the Delay");
    run({windows, prologue, &skip, y}, context);
    state.advance(x, context);
  }

 private:
  static constexpr SmallShape small_shape{Config.out, Config.in, Config.kernel};

  /// Reads each tap where it lies, without gathering.
  INGOT_INLINE Frames<Config.out> run_small(Frames<Config.in, const float> x, State& state,
                                            const Context& context) const noexcept {
    const Windows windows = state.peek(x, context);
    const Frames<Config.out> y = context.frames<Config.out>(windows.count);
    const auto input = [&, first = windows.first](size_t row, size_t tap) INGOT_INLINE_LAMBDA {
      return state.find((first + row) * Config.stride + tap * Config.dilation, x);
    };
    if (!context.dry) small_matmul<small_shape, Config.activation>(input, blocks_[0].weights, {}, y);
    state.advance(x, context);
    return y;
  }

  INGOT_NOINLINE void bind(const Weights& weights, const PackedMatrix& packed) {
    blocks_ =
        detail::keep_blocks(weights, std::array{detail::ConvBlock{packed, 0, {0, Config.in}, {0, Config.kernel}}});
    if constexpr (spectral.size != 0) {
      spectral_ = transform_weights<spectral.size>(packed, spectral, weights.allocate<float>(spectral.weight_count()));
    }
  }

  void run(const detail::ConvCall& call, Context context) const noexcept {
    if constexpr (spectral.size != 0) {
      // A dry run takes both ways, since a later call may take either.
      if (context.dry || detail::spectral_is_faster(spectral, call.x.count)) {
        detail::convolve_spectrally<spectral.size>(spectral_, Config.activation, call, context);
        if (!context.dry) return;
      }
    }
    detail::convolve({blocks_, {Config.kernel, Config.stride, Config.dilation}, Config.activation}, call, context);
  }

  std::span<const detail::ConvBlock> blocks_;
  INGOT_NO_UNIQUE_ADDRESS std::conditional_t<spectral.size != 0, SpectralWeights, std::monostate> spectral_;
};

}  // namespace ingot::inline INGOT_ABI
