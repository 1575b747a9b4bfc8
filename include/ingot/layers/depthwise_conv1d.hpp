#pragma once

#include <ingot/kernels/depthwise_conv1d.hpp>
#include <ingot/layers/sliding_window.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

struct DepthwiseConfig {
  size_t channels = 0;
  size_t kernel = 1;
  size_t padding = 0;   ///< Zeros on both sides.
  bool causal = false;  ///< Pads only the past, by `kernel - 1`, in place of `padding`.
  bool bias = true;
};

/// `torch.nn.Conv1d` with one group for each channel, over a stream. A call returns the frames that its input
/// completes.
template <DepthwiseConfig Config>
class DepthwiseConv1d {
  static constexpr Shape shape{Config.channels, 1, Config.kernel};

 public:
  using State = SlidingWindow<WindowConfig{.channels = Config.channels,
                                           .span = Config.kernel,
                                           .pad_before = Config.causal ? Config.kernel - 1 : Config.padding,
                                           .pad_after = Config.causal ? 0 : Config.padding}>;

  INGOT_REFUSE_WRONG_SHAPE(DepthwiseConv1d, "weight", shape);
  template <class At>
  DepthwiseConv1d(const Weights& weights, At place) : weights_(weights.matrix<shape, Config.bias>(place)) {
    static_assert(precision_at<At> == Precision::f32, "DepthwiseConv1d needs f32 weights");
  }

  template <class T, size_t Time, size_t Channels>
    requires channels_match<Channels, Config.channels>
  Frames<Channels> operator()(View<T, Time, Channels> x, State& state, Context context) const noexcept {
    const auto windows = state.push(x, context);
    const Frames<Channels> y = context.frames<Channels>(windows.count);
    constexpr size_t cost_of_a_tap = 4;  // It loads twice as much as a matmul.
    context.parallel_for(windows.count, Channels * Config.kernel * cost_of_a_tap, [&](Range rows) {
      depthwise_conv1d(windows.frames.rows({rows.begin, rows.end + Config.kernel - 1}), weights_, y.rows(rows));
    });
    return y;
  }

 private:
  PackedMatrix weights_;
};

}  // namespace ingot::inline INGOT_ABI
