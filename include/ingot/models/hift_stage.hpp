#pragma once

#include <algorithm>

#include <ingot/layers/conv_transpose1d.hpp>
#include <ingot/layers/pad1d.hpp>
#include <ingot/layers/snake_block.hpp>
#include <ingot/models/hift_table.hpp>

namespace ingot::inline INGOT_ABI::hift {

/// Upsamples, adds the source, and takes the mean of three residual blocks. In a stream its two inputs trail the mel
/// by `InputLag` and `SpectrumLag` of their own frames; wherever branches join, the earlier ones are delayed.
template <size_t Index, size_t In, size_t InputLag, size_t SpectrumLag>
class Stage {
 public:
  static constexpr size_t out = In / 2;
  /// Output frames for each frame of the mel.
  static constexpr size_t rate = samples_per_frame / hop / stages[Index].source_stride;

 private:
  static constexpr StageShape shape = stages[Index];
  /// The last stage needs a frame more, as a centred STFT has.
  static constexpr size_t extra_frames = Index + 1 == stages.size() ? 1 : 0;

  using Up = ConvTranspose1d<ConvConfig{
      .in = In, .out = out, .kernel = shape.kernel, .stride = shape.rate, .padding = (shape.kernel - shape.rate) / 2}>;
  using Reflect = Pad1d<out, extra_frames, 0, Padding::reflect>;
  using SourceDown = Conv1d<ConvConfig{.in = spectrum_channels,
                                       .out = out,
                                       .kernel = shape.source_kernel,
                                       .stride = shape.source_stride,
                                       .padding = shape.source_stride / 2}>;
  using SourceBlock = SnakeBlock<out, shape.source_block_kernel>;
  template <size_t Which>
  using Block = SnakeBlock<out, block_kernels[Which]>;

  static constexpr size_t up_lag = Up::lag(InputLag) - extra_frames;
  static constexpr size_t source_lag = SourceBlock::lag(SourceDown::lag(SpectrumLag));
  static constexpr size_t sum_lag = std::max(up_lag, source_lag);
  using UpDelay = Delay<out, sum_lag - up_lag>;
  using SourceDelay = Delay<out, sum_lag - source_lag>;
  template <size_t Which>
  using BlockDelay = Delay<out, Block<2>::lag() - Block<Which>::lag()>;

 public:
  static constexpr size_t lag = Block<2>::lag(sum_lag);

  struct State {
    typename Up::State up;
    typename Reflect::State reflect;
    typename UpDelay::State up_delay;
    typename SourceDown::State source_down;
    typename SourceBlock::State source_block;
    typename SourceDelay::State source_delay;
    typename Block<0>::State short_block;
    typename BlockDelay<0>::State short_delay;
    typename Block<1>::State middle_block;
    typename BlockDelay<1>::State middle_delay;
    typename Block<2>::State long_block;

    void reset() noexcept {
      detail::reset_each(up, reflect, up_delay, source_down, source_block, source_delay, short_block, short_delay,
                         middle_block, middle_delay, long_block);
    }
  };

  template <class At>
  Stage(const Weights& weights, At model)
      : up_(weights, inside<"ups", Index>(model)),
        source_down_(weights, inside<"source_downs", Index>(model)),
        source_block_(weights, inside<"source_resblocks", Index>(model)),
        short_block_(weights, inside<"resblocks", 3 * Index>(model)),
        middle_block_(weights, inside<"resblocks", 3 * Index + 1>(model)),
        long_block_(weights, inside<"resblocks", 3 * Index + 2>(model)) {}

  Frames<out> operator()(Frames<In, const float> input, Frames<spectrum_channels, const float> spectrum, State& state,
                         Context context) const noexcept {
    const Frames<out> x = upsample(input, state, context);
    {
      const auto scope = context.scope();
      const auto source =
          source_block_(source_down_(spectrum, state.source_down, context), state.source_block, context);
      SourceDelay().add_to(x, source, state.source_delay, context);
    }
    constexpr float third = 1.F / 3;
    const Frames<out> mean = long_block_(x, state.long_block, context);
    {
      const auto scope = context.scope();
      BlockDelay<1>().add_to(mean, middle_block_(x, state.middle_block, context), state.middle_delay, context, third,
                             third);
    }
    const auto scope = context.scope();
    BlockDelay<0>().add_to(mean, short_block_(x, state.short_block, context), state.short_delay, context, third);
    return mean;
  }

 private:
  Frames<out> upsample(Frames<In, const float> input, State& state, Context context) const noexcept {
    Frames<out> x = up_(input, state.up, context, LeakyRelu{0.1F});
    if constexpr (extra_frames != 0) x = Reflect()(x, state.reflect, context);
    if constexpr (up_lag != sum_lag) x = UpDelay()(x, state.up_delay, context);
    return x;
  }

  Up up_;
  SourceDown source_down_;
  SourceBlock source_block_;
  Block<0> short_block_;
  Block<1> middle_block_;
  Block<2> long_block_;
};

}  // namespace ingot::inline INGOT_ABI::hift
