// What does not depend on the weights, on a model narrow enough for long runs.

#include <algorithm>
#include <cmath>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/models/hift.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/pools.hpp"
#include "support/streaming.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

constexpr const WeightTable& narrow_table =
    hift::table<hift::Config{.mel_bands = 5, .channels = 16, .pitch_channels = 8}>;
using NarrowHift = Hift<narrow_table>;

const NarrowHift& narrow_hift() {
  static RandomWeights weights = [] {
    RandomWeights voiced(narrow_table);
    voiced["f0_predictor.classifier.bias"] = {150};
    for (float& weight : voiced["conv_post.weight"]) weight *= 0.02F;
    return voiced;
  }();
  static const auto model = weights.load<NarrowHift>();
  return model;
}

std::vector<float> run_narrow(size_t frames, const hift::Options& options = {}, size_t chunk = SIZE_MAX) {
  Stream stream(narrow_hift(), options);
  return stream_in_chunks(stream, Random().values(frames * NarrowHift::mel_bands), chunk);
}

}  // namespace

TEST_CASE("every length gives 480 samples a frame, whatever the chunks and the threads") {
  for (const size_t frames : {1, 2, 3, 18, 19, 20, 21, 25, 49, 97, 383, 385}) {
    CAPTURE(frames);
    const std::vector<float> whole = run_narrow(frames, {.max_frames = frames, .fade_in = false});
    REQUIRE(whole.size() == frames * 480);
    BackwardPool pool{5};
    REQUIRE(Difference(run_narrow(frames, {.max_frames = 1, .fade_in = false}), whole).largest == 0);
    REQUIRE(Difference(run_narrow(frames, {.executor = pool, .fade_in = false}, 30), whole).largest == 0);
  }
  CHECK(run_narrow(0).empty());
}

TEST_CASE("audio starts with the 20th frame, and from then on keeps pace") {
  Stream stream(narrow_hift());
  const Tensor<float, 1, NarrowHift::mel_bands> frame;
  size_t samples = 0;
  for (size_t frames = 1; frames <= 30; ++frames) {
    stream.push(frame.view(), [&](VectorView<float> audio) { samples += audio.size(); });
    REQUIRE(samples == (frames < 20 ? 0 : frames * 480 - NarrowHift::lag));
  }
}

TEST_CASE("only the start of an utterance is faded in") {
  const std::vector<float> plain = run_narrow(40, {.fade_in = false});
  std::vector<float> want = plain;
  for (size_t at = 0; at < 960; ++at) {
    want[at] *=
        at < 480
            ? 0
            : static_cast<float>(std::pow(std::sin(static_cast<double>(at - 480) / 479 * std::numbers::pi / 2), 2));
  }
  REQUIRE(Difference(plain, want).largest > 0.01);
  CHECK(Difference(run_narrow(40, {}, 1), want).largest < 1e-7);
}

TEST_CASE("one compiled model runs CosyVoice2's weights with its phase, and without a fade") {
  constexpr auto settings = hift::settings_of(hift::cosyvoice2);
  RandomWeights weights(WeightTable{hift::model_name, settings, narrow_table.tensors});
  const auto model = weights.load<NarrowHift>();
  Stream stream(model);
  CHECK(stream_in_chunks(stream, Random().values(NarrowHift::mel_bands))[100] != 0);

  const Tensor<float, 480, 9> no_noise;
  Stream source(model.source());
  source.state().randomness.noise = no_noise;
  const std::vector<float> samples = stream_in_chunks(source, std::vector{210.F});
  CHECK(std::abs(samples[0] - samples[50]) < 1e-7);  // A single frame has no other phase to move to.
}

TEST_CASE("the seed decides the audio, in every utterance of a stream") {
  Stream stream(narrow_hift(), {.seed = 7});
  const std::vector<float> mel = Random().values(25 * NarrowHift::mel_bands);
  const std::vector<float> first = stream_in_chunks(stream, mel);
  CHECK(stream_in_chunks(stream, mel) == first);
  CHECK(run_narrow(25, {.seed = 7}) == first);
  CHECK(run_narrow(25, {.seed = 8}) != first);
}

TEST_CASE("noise of the wrong width is refused") {
  const Tensor<float, 480, 1> noise;
  CHECK(Stream<NarrowHift>::open(narrow_hift(), {.noise = noise}).error().message ==
        "the noise has 1 columns, but the source has 9 harmonics");
}

TEST_CASE("1000 pushes of different lengths, 30,000 frames in all, allocate nothing") {
  Stream stream(narrow_hift());
  Tensor<float, 60, NarrowHift::mel_bands> mel;
  Random().fill(mel.view());
  size_t samples = 0;
  bool finite = true;
  const auto count = [&](VectorView<float> audio) {
    samples += audio.size();
    finite = finite && std::ranges::all_of(audio, is_finite);
  };
  const size_t allocations = allocations_in([&] {
    for (size_t pair = 0; pair < 500; ++pair) {
      stream.push(mel.view().rows({0, pair % 61}), count);
      stream.push(mel.view().rows({pair % 61, 60}), count);
    }
    stream.finish(count);
  });
  CHECK(allocations == 0);
  CHECK(samples == size_t{30'000} * 480);
  CHECK(finite);
}

}  // namespace ingot::test
