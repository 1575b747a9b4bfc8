#pragma once

#include <ingot/layers/product.hpp>
#include <ingot/layers/sliding_window.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

struct ConvConfig {
  size_t in = 0;
  size_t out = 0;
  size_t kernel = 1;
  size_t stride = 1;
  size_t dilation = 1;
  size_t padding = 0;   ///< Zeros on both sides.
  bool causal = false;  ///< Pads only the past, by `dilation * (kernel - 1)`, in place of `padding`.
  bool bias = true;
  Activation activation = Activation::none;

  [[nodiscard]] constexpr WindowConfig window() const noexcept {
    const size_t reach = dilation * (kernel - 1);
    return {in, reach + 1, stride, causal ? reach : padding, causal ? 0 : padding};
  }
};

/// `torch.nn.Conv1d` over a stream, in f32. A call returns the frames that its input completes.
template <ConvConfig Config>
class Conv1d {
 public:
  using State = SlidingWindow<Config.window()>;

  template <class At>
  Conv1d(const Weights& weights, At place)
      : weights_(weights.matrix<Shape{Config.out, Config.in, Config.kernel}, Config.bias>(place)) {
    static_assert(precision_at<At> == Precision::f32, "Conv1d needs f32 weights");
  }

  template <class T, size_t Time, size_t Channels>
    requires channels_match<Channels, Config.in>
  Frames<Config.out> operator()(View<T, Time, Channels> x, State& state, Context context) const noexcept {
    const auto [frames, count] = state.push(x, context);
    const Frames<Config.out> y = context.frames<Config.out>(count);
    const MatrixView<const float> first_taps(frames.data(), {count, Config.in}, {Config.stride * Config.in, 1});
    multiply<Precision::f32>({first_taps, Config.kernel, Config.dilation * Config.in}, weights_, {Config.activation}, y,
                             context);
    return y;
  }

 private:
  PackedMatrix weights_;
};

}  // namespace ingot::inline INGOT_ABI
