#pragma once

#include <ingot/layers/conv1d.hpp>
#include <ingot/layers/delay.hpp>
#include <ingot/layers/snake.hpp>

namespace ingot::inline INGOT_ABI {

namespace detail {

/// Short kernels gain from a transform too at these widths. Longer FFTs save multiplies, but their weights
/// are larger, and a wide layer has few frames to spread the cost of fetching them over.
constexpr size_t transform_size_for(size_t channels, size_t kernel) noexcept {
  if (channels < 64 || channels % panel_width != 0 || kernel < 3 || kernel > 11) return ConvConfig::automatic;
  if (kernel == 3) return SpectralFormat::winograd_size;
  return kernel <= 7 && channels > 128 ? 16 : 32;
}

/// `x + conv2(snake2(conv1(snake1(x))))`, the third of a `SnakeBlock` that has this `Index`.
template <size_t Channels, size_t Kernel, size_t Index>
class SnakeUnit {
  template <size_t Dilation>
  using Conv = Conv1d<ConvConfig{.in = Channels,
                                 .out = Channels,
                                 .kernel = Kernel,
                                 .dilation = Dilation,
                                 .padding = ConvConfig::same,
                                 .transform_size = transform_size_for(Channels, Kernel)}>;
  using Dilated = Conv<2 * Index + 1>;

 public:
  static constexpr size_t lag = Conv<1>::lag(Dilated::lag());

  struct State {
    typename Dilated::State conv1;
    typename Conv<1>::State conv2;
    typename Delay<Channels, lag>::State skip;

    void reset() noexcept { reset_each(conv1, conv2, skip); }
  };

  template <class At>
  SnakeUnit(const Weights& weights, At block)
      : snake1_(weights, inside<"activations1", Index>(block)),
        conv1_(weights, inside<"convs1", Index>(block)),
        snake2_(weights, inside<"activations2", Index>(block)),
        conv2_(weights, inside<"convs2", Index>(block)) {}

  /// The result is the start of `room`.
  Frames<Channels> operator()(Frames<Channels, const float> x, Frames<Channels> room, State& state,
                              Context context) const noexcept {
    const auto scope = context.scope();
    const Windows skip = state.skip.peek(x, context);
    const Frames<Channels> y = room.rows({0, skip.count});
    conv2_.add(skip, conv1_(x, state.conv1, context, snake1_), y, state.conv2, context, snake2_);
    state.skip.advance(x, context);
    return y;
  }

 private:
  Snake<Channels> snake1_;
  Dilated conv1_;
  Snake<Channels> snake2_;
  Conv<1> conv2_;
};

}  // namespace detail

/// HiFi-GAN's residual block with Snake activations, as in HiFT: three units of dilation 1, 3 and 5.
/// It binds `activations1.N`, `convs1.N`, `activations2.N` and `convs2.N`.
template <size_t Channels, size_t Kernel>
class SnakeBlock {
  template <size_t Index>
  using Unit = detail::SnakeUnit<Channels, Kernel, Index>;

 public:
  /// As `Conv1d::lag`.
  static constexpr size_t lag(size_t held = 0) noexcept { return held + Unit<0>::lag + Unit<1>::lag + Unit<2>::lag; }

  struct State {
    typename Unit<0>::State first;
    typename Unit<1>::State second;
    typename Unit<2>::State third;

    void reset() noexcept { detail::reset_each(first, second, third); }
  };

  template <class At>
  SnakeBlock(const Weights& weights, At place)
      : first_(weights, place), second_(weights, place), third_(weights, place) {}

  template <class T, size_t Time, size_t Got>
    requires channels_match<Got, Channels>
  Frames<Channels> operator()(View<T, Time, Got> x, State& state, Context context) const noexcept {
    const size_t most = x.extent(0) + (context.last ? lag() : 0);
    const Frames<Channels> outer = context.frames<Channels>(most);
    const auto scope = context.scope();
    const Frames<Channels> inner = context.frames<Channels>(most);
    const Frames<Channels> once = first_(x, outer, state.first, context);
    const Frames<Channels> twice = second_(once, inner, state.second, context);
    return third_(twice, outer, state.third, context);
  }

 private:
  Unit<0> first_;
  Unit<1> second_;
  Unit<2> third_;
};

}  // namespace ingot::inline INGOT_ABI
