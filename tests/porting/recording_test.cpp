#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <ingot/import/recording.hpp>
#include <ingot/layers/conv1d.hpp>
#include <ingot/layers/conv2d.hpp>
#include <ingot/layers/gru.hpp>
#include <ingot/layers/linear.hpp>
#include <ingot/weights/load.hpp>

#include "pedal.hpp"
#include "support/data.hpp"
#include "support/streaming.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

enum class Mistake : std::uint8_t { none, doubled_input, forgotten_state, offset_output, not_a_number };

struct Pedal {
  static constexpr const WeightTable& table = pedal;
  using Conv = Conv1d<ConvConfig{.in = 1, .out = 16, .kernel = 8, .causal = true, .activation = Activation::tanh}>;
  using Recurrent = Gru<GruConfig{.in = 16, .hidden = 16}>;

  Weights weights;
  Probed<Conv> conv{weights, at<pedal, "conv">};
  Probed<Recurrent> gru{weights, at<pedal, "gru">};
  Probed<Linear<LinearConfig{.in = 16, .out = 1}>> out{weights, at<pedal, "out">};
  Mistake mistake = Mistake::none;

  struct State {
    Conv::State conv;
    Recurrent::State gru;
  };

  Frames<1> operator()(Frames<1> x, State& state, Context context) const {
    for (float& sample : x.flat()) sample *= mistake == Mistake::doubled_input ? 2 : 1;
    if (mistake == Mistake::forgotten_state) state.gru = {};
    const Frames<1> y = out(gru(conv(x, state.conv, context), state.gru, context), context);
    if (mistake == Mistake::offset_output && !y.empty()) y(0, 0) += 0.25F;
    if (mistake == Mistake::not_a_number && !y.empty()) y(0, 0) = std::nanf("");
    return probe("@output", y, context);
  }
};

constexpr const char* pedal_recording = "tests/porting/recording";

std::string verdict(Mistake mistake, size_t chunk, size_t samples = 100, const Path& folder = pedal_recording) {
  auto model = load<Pedal>("examples/effect/effect.safetensors");
  model->mistake = mistake;
  const auto input = import::read_npy(Path(pedal_recording) / "@input.npy");
  const import::Recording recording(folder);
  Stream stream(*model);
  stream_in_chunks(stream, std::span(input->values).first(samples), chunk);
  const Result<> same = recording.compare();
  return same ? "agrees" : same.error().message;
}

}  // namespace

TEST_CASE("a right port agrees with PyTorch's recording, in pieces of any size") {
  for (const size_t chunk : {1, 16, 100}) CHECK(verdict(Mistake::none, chunk) == "agrees");
}

TEST_CASE("a planted mistake is laid to the first layer that it changes") {
  CHECK_THAT(verdict(Mistake::doubled_input, 100), StartsWith("conv is the first layer that differs"));
  CHECK_THAT(verdict(Mistake::forgotten_state, 50), StartsWith("gru is the first layer that differs") &&
                                                        ContainsSubstring("at frame 5") &&
                                                        ContainsSubstring("conv before it agrees"));
  CHECK_THAT(verdict(Mistake::offset_output, 100), StartsWith("@output is the first layer that differs: by 0.25,"));
  CHECK_THAT(verdict(Mistake::not_a_number, 100), StartsWith("@output is the first layer that differs: by inf,"));
}

TEST_CASE("a comparison that is short of frames, files or probes does not pass") {
  CHECK(verdict(Mistake::none, 100, 90) == "conv gave 90 frames, but PyTorch 100");
  CHECK_THAT(verdict(Mistake::none, 100, 100, "no-such-folder"), ContainsSubstring("conv.npy"));
  CHECK_THAT(import::Recording(pedal_recording).compare().error().message, StartsWith("no probe has run"));
}

TEST_CASE("a narrowed convolution with a folded norm and a ReLU is compared with the norm's output") {
  static constexpr std::array tensors{Descriptor{"conv.weight", {1, 2, 3, 3}, Precision::int16},
                                      Descriptor{"norm.weight", {1}}, Descriptor{"norm.bias", {1}},
                                      Descriptor{"norm.running_mean", {1}}, Descriptor{"norm.running_var", {1}}};
  static constexpr WeightTable table{"test", {}, tensors};
  RandomWeights random(table);
  random["conv.weight"].assign(18, 1);
  random["norm.weight"] = random["norm.running_var"] = {1};
  random["norm.running_mean"] = {0};
  random["norm.bias"] = {-2};
  const Weights weights = random.weights();
  const Probed<Conv2d<Conv2dConfig{
      .in = 2, .out = 1, .kernel = 3, .bias = false, .activation = Activation::relu, .winograd = 2}>>
      conv(weights, at<table, "conv">, at<table, "norm">);
  Tensor<float, 3, 4, 2> x;
  x(0, 3, 0) = 5;
  const TemporaryFolder folder;
  REQUIRE(import::write_npy(folder / "norm.npy", {1, 1, 1, 2}, std::array<float, 2>{-2, 3}));
  const import::Recording recording(folder.path());
  const auto run = [&](Context context) { conv(x.view(), context); };
  Workspace workspace(run);
  workspace(run);
  CHECK(recording.compare(1e-3));
}

TEST_CASE("images, a module's later calls and wrong widths are told apart") {
  const TemporaryFolder folder;
  REQUIRE(import::write_npy(folder / "twice.npy", {1, 3, 2, 1}, std::array<float, 6>{0, 3, 1, 4, 2, 5}));
  REQUIRE(import::write_npy(folder / "twice@1.npy", {1, 3}, std::array<float, 3>{6, 7, 8}));
  const std::array<float, 9> values{0, 1, 2, 3, 4, 5, 6, 7, 8};
  const auto compared = [&](auto... views) {
    const import::Recording recording(folder.path());
    (probe("twice", views, {}), ...);
    return recording.compare();
  };
  const View<const float, 2, 1, 3> image(values.data());
  CHECK(compared(image, View<const float, 3>(&values[6])));
  CHECK_THAT(compared(image, View<const float, 3>(&values[5])).error().message, ContainsSubstring("at frame 2"));
  CHECK_THAT(compared(View<const float, 4>(values.data())).error().message, ContainsSubstring("has 4 channels"));
}

}  // namespace ingot::test
