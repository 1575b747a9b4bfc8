#pragma once

#include <algorithm>
#include <span>
#include <type_traits>

#include <ingot/layers/attention.hpp>
#include <ingot/layers/conformer_config.hpp>
#include <ingot/layers/depthwise_conv1d.hpp>
#include <ingot/layers/glu.hpp>
#include <ingot/layers/layer_norm.hpp>
#include <ingot/layers/linear.hpp>
#include <ingot/layers/optional_layer.hpp>

namespace ingot::inline INGOT_ABI {

/// A block of Gulati et al., "Conformer: Convolution-augmented Transformer for Speech Recognition" (2020).
/// The frames of several sequences pass through it together, so that its weights are read once for all.
template <ConformerConfig Config>
class ConformerBlock {
  static constexpr size_t width = Config.width;
  using Element = std::conditional_t<Config.halves, Half, float>;
  using Heads = Attention<Config.heads, width / Config.heads, Element>;
  using Depthwise = DepthwiseConv1d<DepthwiseConfig{.channels = width,
                                                    .kernel = Config.kernel,
                                                    .padding = Config.kernel / 2,
                                                    .causal = Config.streaming,
                                                    .bias = Config.biases || !Config.conv_layer_norm}>;

 public:
  struct State {
    typename Heads::Cache keys_and_values;
    typename Depthwise::State history;

    State() = default;
    explicit State(AttentionMask mask) : keys_and_values(Config.streaming ? mask.past + mask.chunk : 0) {}

    void reset() noexcept {
      keys_and_values.truncate(0);
      history.reset();
    }
  };

  /// Some rows of the input: whole chunks of a stream, its end, or else, without `streaming`, a whole utterance.
  struct Sequence {
    Range rows;
    AttentionMask mask;
    State* state;
  };

  template <class At>
  INGOT_NOINLINE ConformerBlock(const Weights& weights, At place)
      : feed_forward1_(weights, inside<"norm_feed_forward1">(place), inside<"feed_forward1">(place)),
        attention_(weights, inside<"norm_self_att">(place), inside<"self_attn">(place)),
        convolution_(weights, inside<"norm_conv">(place), inside<"conv">(place)),
        feed_forward2_(weights, inside<"norm_feed_forward2">(place), inside<"feed_forward2">(place)),
        norm_(weights, inside<"norm_out">(place)) {}

  /// Works in place.
  void operator()(Frames<width> x, std::span<const Sequence> sequences, Context context) const noexcept {
    feed_forward1_.add_half_to(x, context);
    attention_.add_to(x, sequences, context);
    convolution_.add_to(x, sequences, context);
    feed_forward2_.add_half_to(x, context);
    norm_.in_place(x, context);
  }

 private:
  template <size_t In, size_t Out>
  using Projection = Linear<LinearConfig{.in = In, .out = Out, .bias = Config.biases}>;

  class FeedForward {
   public:
    FeedForward(const Weights& weights, auto norm, auto place)
        : norm_(weights, norm), up_(weights, inside<"linear1">(place)), down_(weights, inside<"linear2">(place)) {}

    void add_half_to(Frames<width> x, Context context) const noexcept {
      const auto scope = context.scope();
      down_.add_to(x, up_(norm_.of(x), context), context, 0.5F);
    }

   private:
    LayerNorm<width> norm_;
    // It always has a bias, into which the importer moves that of the norm.
    Linear<LinearConfig{.in = width, .out = Config.hidden, .activation = Activation::silu}> up_;
    Projection<Config.hidden, width> down_;
  };

  class SelfAttention {
   public:
    SelfAttention(const Weights& weights, auto norm, auto place)
        : norm_(weights, norm),
          in_(weights, inside<"qkv_proj">(place)),
          positions_(weights.flat<Element, Config.relative_keys_shape()>(inside<"relative_keys">(place)),
                     Config.farthest_past,
                     weights.tensor<Config.heads, width / Config.heads>(inside<"bias_u">(place)).data(),
                     weights.tensor<Config.heads, width / Config.heads>(inside<"bias_v">(place)).data()),
          out_(weights, inside<"o_proj">(place)) {}

    void add_to(Frames<width> x, std::span<const Sequence> sequences, Context context) const noexcept {
      const auto scope = context.scope();
      const auto projected = QueriesKeysValues::split(in_(norm_.of(x), context));
      if constexpr (Config.streaming) {
        const auto cached = context.scratch<typename Heads::Sequence, dynamic_extent>(sequences.size());
        std::ranges::transform(sequences, cached.begin(), [](const Sequence& each) {
          return typename Heads::Sequence{each.rows, &each.state->keys_and_values, each.mask};
        });
        out_.add_to(x, Heads::attend(projected, cached.flat(), context, positions_), context);
      } else {
        for (const auto& [rows, mask, state] : sequences) {
          const auto temporaries = context.scope();
          out_.add_to(x.rows(rows), Heads::attend(projected.rows(rows), mask, context, positions_), context);
        }
      }
    }

   private:
    LayerNorm<width> norm_;
    Projection<width, 3 * width> in_;
    typename Heads::Positions positions_;
    Projection<width, width> out_;
  };

  class Convolution {
   public:
    Convolution(const Weights& weights, auto norm, auto place)
        : norm_(weights, norm),
          in_(weights, inside<"pointwise_conv1">(place)),
          depthwise_(weights, inside<"depthwise_conv">(place)),
          norm_and_silu_(weights, inside<"norm">(place)),
          out_(weights, inside<"pointwise_conv2">(place)) {}

    void add_to(Frames<width> x, std::span<const Sequence> sequences, Context context) const noexcept {
      const auto scope = context.scope();
      const Frames<width> gated = glu(in_(norm_.of(x), context), context);
      context.last = !Config.streaming;
      for (const Sequence& sequence : sequences) {
        const auto temporaries = context.scope();
        const Frames<width> mine = gated.rows(sequence.rows);
        const Frames<width> filtered = depthwise_(mine, sequence.state->history, context);
        context.parallel_for(mine.extent(0), width * elementwise_cost,
                             [&](Range rows) { activate(filtered.rows(rows), {after_depthwise}, mine.rows(rows)); });
      }
      out_.add_to(x, norm_and_silu_.of(gated), context);
    }

   private:
    /// A batch norm is folded into the depthwise convolution, so its SiLU follows at once.
    static constexpr Activation after_depthwise = Config.conv_layer_norm ? Activation::none : Activation::silu;

    LayerNorm<width> norm_;
    Projection<width, 2 * width> in_;
    Depthwise depthwise_;
    OptionalLayer<Config.conv_layer_norm, LayerNorm<width, Activation::silu>> norm_and_silu_;
    Projection<width, width> out_;
  };

  FeedForward feed_forward1_;
  SelfAttention attention_;
  Convolution convolution_;
  FeedForward feed_forward2_;
  LayerNorm<width> norm_;
};

}  // namespace ingot::inline INGOT_ABI
