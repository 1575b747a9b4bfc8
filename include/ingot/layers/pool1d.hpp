#pragma once

#include <ingot/kernels/channelwise.hpp>
#include <ingot/layers/pool2d.hpp>
#include <ingot/layers/sliding_window.hpp>

namespace ingot::inline INGOT_ABI {

/// Pooling over a stream. A call returns the frames that its input completes.
template <Pooling Kind, size_t Channels, Pool1dConfig Config>
class Pool1d {
  static constexpr WindowAxis axis =
      detail::pool_axis(Config.kernel, Config.stride, Config.padding, Config.dilation, Config.ceil_mode);
  static_assert(detail::is_valid_pool(axis),
                "kernel and dilation must be above 0, and padding at most half the kernel");
  static constexpr WindowConfig window{Channels, axis.span(), axis.stride, axis.before, axis.after};

 public:
  using State = SlidingWindow<window>;

  /// As `Conv1d::lag`.
  static constexpr size_t lag(size_t held = 0) noexcept { return window.lag(held); }

  template <class T, size_t Time, size_t Got>
    requires channels_match<Got, Channels>
  Frames<Channels> operator()(View<T, Time, Got> x, State& state, Context context) const noexcept {
    const Windows windows = state.peek(x, context);
    const Frames<Channels> y = context.frames<Channels>(windows.count);
    const auto scope = context.scope();
    const Frames<Channels> padded = state.push(x, context).frames;
    if (y.empty() || context.dry) return y;
    // The zeros that stand for the padding are cut off again, since pooling passes over it.
    const size_t start = windows.first * axis.stride;
    WindowAxis here = axis;
    here.before -= std::min(axis.before, start);
    const size_t end = std::min(padded.extent(0), axis.before + windows.earlier + x.extent(0) - start);
    const auto frames = as_image(padded.rows({here.before, end}));
    detail::pool_image(frames, {Kind, {{}, here}, Config.count_include_pad, {0, Config.padding}}, as_image(y), context);
    return y;
  }
};

/// `torch.nn.MaxPool1d` and `AvgPool1d`.
template <size_t Channels, Pool1dConfig Config>
using MaxPool1d = Pool1d<Pooling::max, Channels, Config>;
template <size_t Channels, Pool1dConfig Config>
using AvgPool1d = Pool1d<Pooling::average, Channels, Config>;

/// `torch.nn.AdaptiveAvgPool1d`: a whole sequence becomes `Size` frames.
template <size_t Channels, size_t Size = 1>
struct AdaptiveAvgPool1d {
  struct State {
    Tensor<double, 2, Channels> moments;
    size_t count = 0;
  };

  template <class T, size_t Time, size_t Got>
    requires channels_match<Got, Channels>
  View<float, Size, Channels> operator()(View<T, Time, Got> x, Context context) const noexcept {
    return AdaptiveAvgPool2d<1, Size>()(as_image(x), context)[0];
  }

  /// Only the mean of everything can stream, as other cells depend on the length. It comes when the stream ends.
  template <class T, size_t Time, size_t Got>
    requires channels_match<Got, Channels> && (Size == 1)
  Frames<Channels> operator()(View<T, Time, Got> x, State& state, Context context) const noexcept {
    const Frames<Channels> y = context.frames<Channels>(1);
    if (context.dry) return y;
    add_moments(x, state.moments[0], state.moments[1]);
    state.count += x.extent(0);
    if (!context.last || state.count == 0) return y.rows({});
    const auto count = static_cast<double>(std::exchange(state.count, 0));
    std::ranges::transform(state.moments[0], y.data(), [&](double sum) { return static_cast<float>(sum / count); });
    fill(state.moments.view(), 0);
    return y;
  }
};

}  // namespace ingot::inline INGOT_ABI
