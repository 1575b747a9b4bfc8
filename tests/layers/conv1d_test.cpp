#include "support/conv1d.hpp"

#include <array>
#include <cmath>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/layers/add.hpp>
#include <ingot/layers/conv1d.hpp>
#include <ingot/layers/conv_transpose1d.hpp>
#include <ingot/layers/delay.hpp>
#include <ingot/layers/snake.hpp>

#include "support/errors.hpp"
#include "support/pools.hpp"
#include "support/streaming.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

template <ConvConfig Config, bool Transposed>
struct OneConv {
  static constexpr std::array tensors{
      Descriptor{"conv.weight", Transposed ? Shape{Config.in, Config.out / Config.groups, Config.kernel}
                                           : Shape{Config.out, Config.in / Config.groups, Config.kernel}},
      Descriptor{"conv.bias", {Config.out}}};
  static constexpr WeightTable table{"test", {}, tensors};

  Weights weights;
  std::conditional_t<Transposed, ConvTranspose1d<Config>, Conv1d<Config>> conv{weights, at<table, "conv">};
  using State = typename decltype(conv)::State;

  Frames<Config.out> operator()(Frames<Config.in> x, State& state, Context context) const {
    return conv(x, state, context);
  }
};

/// Gives each layer one type, so that the checks are compiled once.
using RunConv = std::vector<float> (*)(RandomWeights&, std::span<const float> x, size_t chunk, size_t threads);

void check_conv(const ConvConfig& config, bool transposed, const WeightTable& table, RunConv run) {
  CAPTURE(config.in, config.out, config.kernel, config.stride, config.dilation, config.padding, config.groups);
  RandomWeights weights(table);
  const size_t shortest = config.padding_mode == Padding::reflect ? config.reach() + 1 : 1;
  for (const size_t frames : {shortest, shortest + 1, shortest + 24, size_t{701}}) {
    const std::vector<float> x = Random().values(frames * config.in);
    const std::vector<float> want = (transposed ? reference_conv_transpose1d : reference_conv1d)(
        x, config, weights["conv.weight"], weights["conv.bias"]);
    for (const size_t chunk : {size_t{1}, size_t{7}, frames}) {
      CAPTURE(frames, chunk);
      const std::vector<float> got = run(weights, x, chunk, 1);
      REQUIRE(got.size() == want.size());
      if (!want.empty()) REQUIRE(Difference(got, want).largest < 1e-5);
      REQUIRE(run(weights, x, chunk, 3) == got);
    }
  }
  CHECK(run(weights, {}, 1, 1).empty());
}

template <bool Transposed, ConvConfig... Configs>
void check_convs() {
  (check_conv(Configs, Transposed, OneConv<Configs, Transposed>::table,
              [](RandomWeights& weights, std::span<const float> x, size_t chunk, size_t threads) {
                const auto model = OneConv<Configs, Transposed>{weights.weights()};
                BackwardPool pool{threads};
                Stream stream(model, {.max_frames = chunk, .executor = pool});
                return stream_in_chunks(stream, x);
              }),
   ...);
}

/// Down, up, and a skip around both.
struct Hourglass {
  static constexpr std::array tensors{Descriptor{"down.weight", {5, 3, 4}}, Descriptor{"down.bias", {5}},
                                      Descriptor{"snake.alpha", {1, 5, 1}}, Descriptor{"up.weight", {5, 3, 4}},
                                      Descriptor{"up.bias", {3}}};
  static constexpr WeightTable table{"test", {}, tensors};
  static constexpr ConvConfig down_config{.in = 3, .out = 5, .kernel = 4, .stride = 2, .padding = 1};
  static constexpr ConvConfig up_config{.in = 5, .out = 3, .kernel = 4, .stride = 2, .padding = 1};
  using Skip = Delay<3, ConvTranspose1d<up_config>::lag(Conv1d<down_config>::lag())>;

  Weights weights;
  Conv1d<down_config> down{weights, at<table, "down">};
  Snake<5> snake{weights, at<table, "snake">};
  ConvTranspose1d<up_config> up{weights, at<table, "up">};

  struct State {
    Conv1d<down_config>::State down;
    ConvTranspose1d<up_config>::State up;
    Skip::State skip;
  };

  Frames<3> operator()(Frames<3> x, State& state, Context context) const {
    return add(up(down(x, state.down, context), state.up, context, snake), Skip()(x, state.skip, context));
  }
};

}  // namespace

TEST_CASE("Conv1d has PyTorch's options, in chunks of any size and on any number of threads") {
  check_convs<
      false, ConvConfig{.in = 1, .out = 20, .kernel = 12, .stride = 12, .activation = Activation::tanh},
      ConvConfig{.in = 3, .out = 5, .kernel = 2, .stride = 5, .padding = 3, .bias = false},
      ConvConfig{.in = 17, .out = 70, .kernel = 3, .dilation = 40, .causal = true},
      ConvConfig{
          .in = 6, .out = 9, .kernel = 4, .padding = ConvConfig::same, .groups = 3, .padding_mode = Padding::replicate},
      ConvConfig{.in = 40,
                 .out = 40,
                 .kernel = 5,
                 .stride = 2,
                 .dilation = 2,
                 .padding = 4,
                 .groups = 40,
                 .padding_mode = Padding::reflect}>();
}

TEST_CASE("Conv1d gives the same in the frequency domain") {
  constexpr ConvConfig wide{
      .in = 64, .out = 80, .kernel = 11, .dilation = 3, .padding = 15, .activation = Activation::elu};
  STATIC_CHECK(detail::spectral_is_faster(detail::spectral_format_of(wide), 512));
  STATIC_CHECK(!detail::spectral_is_faster(detail::spectral_format_of(wide), 7));
  STATIC_CHECK(detail::spectral_format_of({.in = 32, .out = 32, .kernel = 11}).size == 0);
  check_convs<false, wide>();
}

TEST_CASE("ConvTranspose1d has PyTorch's options, in chunks of any size and on any number of threads") {
  check_convs<true, ConvConfig{.in = 20, .out = 16, .kernel = 16, .stride = 8, .padding = 4},
              ConvConfig{.in = 7, .out = 1, .kernel = 12, .stride = 12, .bias = false},
              ConvConfig{.in = 5, .out = 32, .kernel = 7, .stride = 3, .causal = true, .activation = Activation::relu},
              ConvConfig{.in = 4, .out = 18, .kernel = 2, .stride = 5, .padding = 3, .groups = 2},
              ConvConfig{
                  .in = 3, .out = 16, .kernel = 3, .stride = 4, .dilation = 6, .padding = 1, .output_padding = 3}>();
}

TEST_CASE("a Delay of the layers' lag keeps a skip in step; Snake takes an alpha of 0, a tiny and a negative one") {
  RandomWeights weights(Hourglass::table);
  const std::vector<float> alphas = weights["snake.alpha"] = {0, -1e-9F, 0.016F, -0.7F, 2};
  const std::vector<float> x = Random().values(size_t{3} * 50);
  std::vector<float> middle = reference_conv1d(x, Hourglass::down_config, weights["down.weight"], weights["down.bias"]);
  for (size_t at = 0; at < middle.size(); ++at) {
    const double alpha = alphas[at % alphas.size()];
    if (std::abs(alpha) > 1e-6) middle[at] += static_cast<float>(std::pow(std::sin(alpha * middle[at]), 2) / alpha);
  }
  std::vector<float> want =
      reference_conv_transpose1d(middle, Hourglass::up_config, weights["up.weight"], weights["up.bias"]);
  for (size_t at = 0; at < want.size(); ++at) want[at] += x[at];

  const auto model = weights.load<Hourglass>();
  Stream stream(model);
  for (const size_t chunk : {2, 6, 50}) CHECK(Difference(stream_in_chunks(stream, x, chunk), want).relative < 1e-6);
}

}  // namespace ingot::test
