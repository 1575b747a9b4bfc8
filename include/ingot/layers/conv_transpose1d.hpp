#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include <ingot/layers/conv_blocks.hpp>
#include <ingot/layers/conv_config.hpp>
#include <ingot/layers/sliding_window.hpp>

namespace ingot::inline INGOT_ABI {

namespace detail {

/// A transposed convolution as an ordinary, causal one, whose every row holds `stride` output frames side by side.
/// No product with a stuffed zero is made, and the state is a few input frames.
struct Polyphase {
  size_t shift = 0;       ///< Delays the kernel, so that no frame leaves which the padding may yet cut from the end.
  size_t taps = 0;        ///< Of the ordinary convolution.
  size_t cut_before = 0;  ///< Frames that are dropped from the start of a stream.
  size_t extra_rows = 0;  ///< Rows after that of the last input frame.
  size_t cut_after = 0;   ///< Frames that are dropped from the end.

  constexpr explicit Polyphase(const ConvConfig& config) noexcept {
    const size_t padding = config.causal ? 0 : config.padding;
    // Less the padding, this many frames lie from the start of the last input frame to the end.
    const size_t tail = config.causal ? config.stride : config.reach() + 1 + config.output_padding;
    shift = std::max(tail, config.stride + padding) - tail;
    taps = (config.reach() + shift) / config.stride + 1;
    cut_before = padding + shift;
    const size_t extra_frames = tail + shift - padding - config.stride;
    extra_rows = divide_up(extra_frames, config.stride);
    cut_after = extra_rows * config.stride - extra_frames;
  }
};

/// Weights `[in, out / groups, kernel]` as those of a `Polyphase`, for `pack_blocks`.
struct PolyphaseWeights {
  ConvConfig config;
  std::vector<float> values;
  const float* biases;
  Polyphase form{config};

  [[nodiscard]] size_t outputs() const noexcept { return config.stride * config.out; }
  [[nodiscard]] float bias(size_t output) const noexcept { return biases == nullptr ? 0 : biases[output % config.out]; }

  [[nodiscard]] ConvSupport support(size_t output) const noexcept {
    Range taps{0, form.taps};
    while (taps.size() > 1 && stored_tap(output, taps.begin) == config.kernel) ++taps.begin;
    while (taps.size() > 1 && stored_tap(output, taps.end - 1) == config.kernel) --taps.end;
    return {Range{0, config.in}.part(output % config.out / (config.out / config.groups), config.groups), taps};
  }

  [[nodiscard]] float weight(size_t output, size_t input, size_t tap) const noexcept {
    const size_t width = config.out / config.groups;
    const size_t stored = stored_tap(output, tap);
    if (stored == config.kernel || input / (config.in / config.groups) != output % config.out / width) return 0;
    return values[(input * width + output % width) * config.kernel + stored];
  }

  /// `kernel` if there is none.
  [[nodiscard]] size_t stored_tap(size_t output, size_t tap) const noexcept {
    const size_t distance = (form.taps - 1 - tap) * config.stride + output / config.out;
    if (distance < form.shift || (distance - form.shift) % config.dilation != 0) return config.kernel;
    return std::min(config.kernel, (distance - form.shift) / config.dilation);
  }
};

}  // namespace detail

/// `torch.nn.ConvTranspose1d` over a stream, in f32. A call returns the frames that its input completes.
template <ConvConfig Config>
class ConvTranspose1d {
  static constexpr Shape shape{Config.in, Config.out / Config.groups, Config.kernel};
  static_assert(Config.is_valid(), "kernel, stride and dilation must be above 0, and groups must divide in and out");
  static_assert(Config.padding != ConvConfig::same && Config.padding_mode == Padding::zeros,
                "the padding of ConvTranspose1d is a number of frames to cut off, as in PyTorch");
  static constexpr detail::Polyphase form{Config};

 public:
  static constexpr Activation activation = Config.activation;

  using State = SlidingWindow<WindowConfig{Config.in, form.taps, 1, form.taps - 1, form.extra_rows}>;

  /// As `Conv1d::lag`.
  static constexpr size_t lag(size_t held = 0) noexcept { return held * Config.stride + form.cut_before; }

  INGOT_REFUSE_WRONG_SHAPE(ConvTranspose1d, "weight", shape);
  template <class At>
  ConvTranspose1d(const Weights& weights, At place)
      : ConvTranspose1d(weights, weights.copy_of<shape>(inside<"weight">(place)),
                        detail::bias_of<Config.out, Config.bias>(weights, place)) {
    static_assert(precision_at<At> == Precision::f32, "ConvTranspose1d needs f32 weights");
  }

  /// With weights `[in, out / groups, kernel]` that were computed, not stored. `bias` may be null.
  ConvTranspose1d(const Weights& weights, std::vector<float> values, const float* bias)
      : blocks_(pack_blocks(weights, detail::PolyphaseWeights{Config, std::move(values), bias})) {}

  template <class T, size_t Time, size_t Channels>
    requires channels_match<Channels, Config.in>
  Frames<Config.out> operator()(View<T, Time, Channels> x, State& state, Context context,
                                Prologue prologue = {}) const noexcept {
    const Windows windows = state.peek(x, context);
    const auto rows = context.frames<Config.stride * Config.out>(windows.count);
    detail::convolve({blocks_, {form.taps}, Config.activation}, {windows, prologue, nullptr, rows}, context);
    state.advance(x, context);

    const size_t count = windows.count * Config.stride;
    const Frames<Config.out> y(rows.data(), count);
    if (count == 0) return y;
    const size_t end = count - (context.last ? form.cut_after : 0);
    const size_t cut = form.cut_before - std::min(form.cut_before, windows.first * Config.stride);
    return y.rows({context.dry ? 0 : std::min(cut, end), end});
  }

 private:
  std::span<const detail::ConvBlock> blocks_;
};

}  // namespace ingot::inline INGOT_ABI
