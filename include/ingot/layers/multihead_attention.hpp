#pragma once

#include <ingot/layers/attention.hpp>
#include <ingot/layers/product.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

struct MultiheadAttentionConfig {
  size_t channels = 0;  ///< PyTorch's `embed_dim`.
  size_t heads = 1;
  bool bias = true;
  bool causal = false;
  size_t past = AttentionMask::unlimited;  ///< The earlier frames that a causal query sees. A stream needs a bound.
};

template <size_t Heads, size_t Channels>
concept heads_divide = Heads > 0 && Channels % Heads == 0;

/// `torch.nn.MultiheadAttention` of a sequence with itself, in the precision that the table gives its weights.
template <MultiheadAttentionConfig Config>
  requires heads_divide<Config.heads, Config.channels>
class MultiheadAttention {
  static constexpr size_t channels = Config.channels;
  static constexpr bool streams = Config.causal && Config.past != AttentionMask::unlimited;
  static_assert(Config.causal || Config.past == AttentionMask::unlimited, "only causal attention has a past");
  static constexpr AttentionMask mask = Config.causal ? AttentionMask{.past = Config.past} : AttentionMask::none();
  using Heads = Attention<Config.heads, channels / Config.heads>;

 public:
  struct State {
    static_assert(streams, "attention streams only if it is causal, with a bound on its past");
    static constexpr size_t frames_at_a_time = 32;
    typename Heads::Cache cache{Config.past + frames_at_a_time};
  };

  template <class At>
  MultiheadAttention(const Weights& weights, At place) {
    // These would otherwise be ignored, and the results be wrong.
    static_assert(!decltype(inside<"bias_k">(place))::exists, "MultiheadAttention has no add_bias_kv");
    static_assert(Config.bias || !decltype(inside<"in_proj_bias">(place))::exists,
                  "the weight table has biases, but this layer has `bias = false`");
    using Weight = decltype(inside<"in_proj_weight">(place));
    input_.template bind<3 * channels>(weights, Weight(), inside<"in_proj_bias">(place));
    // The second projection would only repeat an error in the first.
    if constexpr (Weight::descriptor.shape == Shape{3 * channels, channels}) {
      output_.template bind<channels>(weights, inside<"out_proj.weight">(place), inside<"out_proj.bias">(place));
    }
  }

  /// A whole sequence.
  template <class T, size_t Time, size_t Got, size_t Want = channels>
    requires channels_match<Got, Want>
  View<float, Time, channels> operator()(View<T, Time, Got> x, Context context) const noexcept {
    const auto projected = QueriesKeysValues::split(input_(x, context));
    return View<float, Time, channels>(output_(Heads::attend(projected, mask, context), context));
  }

  /// The next frames of a stream.
  template <class T, size_t Time, size_t Got, size_t Want = channels>
    requires channels_match<Got, Want>
  Frames<channels> operator()(View<T, Time, Got> x, State& state, Context context) const noexcept {
    const Frames<channels> mixed =
        Heads::attend(QueriesKeysValues::split(input_(x, context)), state.cache, mask, context);
    if (context.last) state.cache.truncate(0);
    return Frames<channels>(output_(mixed, context));
  }

 private:
  /// A `Linear` whose tensors have names of their own.
  struct Projection {
    PackedMatrix matrix;
    decltype(&linear<Precision::f32>) run = nullptr;

    template <size_t Outputs, class Weight, class Bias>
    void bind(const Weights& weights, Weight weight, Bias bias) {
      matrix = weights.matrix<Shape{Outputs, channels}, Config.bias>(weight, bias);
      run = &linear<Weight::descriptor.precision>;
    }

    MatrixView<float> operator()(MatrixView<const float> x, Context context) const noexcept {
      const auto y = context.scratch<float, dynamic_extent, dynamic_extent>(x.extent(0), matrix.format.outputs);
      run(x, matrix, {}, y, context, {});
      return y;
    }
  };

  Projection input_;
  Projection output_;
};

}  // namespace ingot::inline INGOT_ABI
