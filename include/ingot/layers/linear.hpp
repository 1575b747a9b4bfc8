#pragma once

#include <ingot/kernels/small_matmul.hpp>
#include <ingot/layers/layer_norm.hpp>
#include <ingot/layers/product.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

struct LinearConfig {
  size_t in = 0;
  size_t out = 0;
  bool bias = true;
  Activation activation = Activation::none;
  size_t unit_axes = 0;  ///< 1 or 2 for the weight of a pointwise convolution: `[out, in, 1]` or `[out, in, 1, 1]`.

  [[nodiscard]] constexpr Shape weight_shape() const noexcept {
    Shape shape{out, in};
    for (size_t axis = 0; axis < unit_axes; ++axis) shape.push_back(1);
    return shape;
  }
};

/// `torch.nn.Linear` on each frame, in the precision that the table gives its `weight`.
template <LinearConfig Config>
class Linear {
 public:
  static constexpr Activation activation = Config.activation;

  INGOT_REFUSE_WRONG_SHAPE(Linear, "weight", Config.weight_shape());
  template <class At>
  Linear(const Weights& weights, At place)
      : weights_(weights.matrix<Config.weight_shape(), Config.bias>(place)),
        linear_(choose_linear<precision_at<At>>()) {}

  template <class T, size_t Time, size_t Channels>
    requires channels_match<Channels, Config.in>
  INGOT_INLINE View<float, Time, Config.out> operator()(View<T, Time, Channels> x, Context context) const noexcept {
    const View<float, Time, Config.out> y(context.frames<Config.out>(x.extent(0)));
    run(x, {Config.activation}, y, context);
    return y;
  }

  /// Takes `LayerNorm::of`.
  template <size_t Channels>
    requires channels_match<Channels, Config.in>
  Frames<Config.out> operator()(const Normalized<Channels>& x, Context context) const noexcept {
    const Frames<Config.out> y = context.frames<Config.out>(x.frames.extent(0));
    run(x, {Config.activation}, y, context);
    return y;
  }

  /// `sum += gain * layer(x)`, in one pass.
  template <class T, size_t Time, size_t Channels, size_t SumTime, size_t SumChannels>
    requires channels_match<Channels, Config.in> && channels_match<SumChannels, Config.out>
  void add_to(View<float, SumTime, SumChannels> sum, View<T, Time, Channels> x, Context context,
              float gain = 1) const noexcept {
    run(x, {.activation = Config.activation, .residual = sum, .gain = gain}, sum, context);
  }

  template <size_t Channels, size_t SumTime, size_t SumChannels>
    requires channels_match<Channels, Config.in> && channels_match<SumChannels, Config.out>
  void add_to(View<float, SumTime, SumChannels> sum, const Normalized<Channels>& x, Context context,
              float gain = 1) const noexcept {
    run(x, {.activation = Config.activation, .residual = sum, .gain = gain}, sum, context);
  }

  [[nodiscard]] const PackedMatrix& weights() const noexcept { return weights_; }

 private:
  using Function = void (*)(MatrixView<const float>, const PackedMatrix&, const Epilogue&, MatrixView<float>, Context,
                            const Normalization&) noexcept;
  static constexpr SmallShape small_shape{Config.out, Config.in};

  /// Null for a layer that runs on `small_matmul`.
  template <Precision P>
  static constexpr Function choose_linear() noexcept {
    if constexpr (P == Precision::f32 && small_shape.is_small()) {
      return nullptr;
    } else {
      return &linear<P>;
    }
  }

  INGOT_INLINE void run(MatrixView<const float> x, const Epilogue& epilogue, Frames<Config.out> y,
                        const Context& context) const noexcept {
    if constexpr (small_shape.is_small()) {
      if (linear_ == nullptr) {
        INGOT_ASSERT(x.extent(0) == y.extent(0), "a Linear's input and its sum differ in length");
        const auto input = [&](size_t row, size_t /*tap*/) { return x.data() + row * x.stride(0); };
        if (!context.dry) small_matmul<small_shape, Config.activation>(input, weights_, epilogue, y);
        return;
      }
    }
    linear_(x, weights_, epilogue, y, context, {});
  }

  void run(const Normalized<Config.in>& x, const Epilogue& epilogue, Frames<Config.out> y,
           const Context& context) const noexcept {
    if (linear_ != nullptr) return linear_(x.frames, weights_, epilogue, y, context, x.norm);
    const auto scope = context.scope();
    run(narrow<Precision::f32>(x.frames, weights_.format, context, x.norm).rows, epilogue, y, context);
  }

  PackedMatrix weights_;
  // Chosen where the table is known, so that the type need not name a precision, and only that one is compiled.
  Function linear_;
};

}  // namespace ingot::inline INGOT_ABI
