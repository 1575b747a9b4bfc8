#include <algorithm>
#include <limits>
#include <numeric>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include <ingot/audio/log_mel.hpp>
#include <ingot/core/thread_pool.hpp>
#include <ingot/layers/stream.hpp>

#include "audio/signals.hpp"
#include "support/allocations.hpp"
#include "support/fourier.hpp"
#include "support/targets.hpp"

namespace ingot::test {
namespace {

using Catch::Matchers::WithinAbs;

template <class FrontEnd>
std::vector<float> features(const std::vector<float>& samples, size_t longest_push = 1U << 20U, Executor threads = {}) {
  const FrontEnd front_end;
  Stream stream(front_end, {.max_frames = std::min<size_t>(longest_push, 20000), .executor = threads});
  return stream_through(stream, samples, longest_push);
}

template <StftConfig Config>
void check_stft(size_t length, size_t expected_frames) {
  CAPTURE(length);
  const std::vector<float> samples = Random().values(length);
  const auto padded = [&](std::ptrdiff_t index) -> double {
    const std::ptrdiff_t last = std::ssize(samples) - 1;
    while (index < 0 || index > last) {
      if (!Config.reflect) return 0;
      index = last == 0 ? 0 : index < 0 ? -index : 2 * last - index;
    }
    return samples[index] - (index == 0 ? 0 : Config.preemphasis * samples[index - 1]);
  };
  const std::vector<float> got = features<Stft<Config>>(samples, 7);
  REQUIRE(got.size() == expected_frames * 2 * Config.bins());
  const float* next = got.data();
  for (size_t frame = 0; frame < expected_frames; ++frame) {
    const auto windowed = [&](size_t i) {
      const double rise = std::sin(std::numbers::pi * static_cast<double>(i) / (Config.window - !Config.periodic));
      const auto index = static_cast<std::ptrdiff_t>(frame * Config.hop + i - Config.pad_before);
      return i < Config.window ? rise * rise * padded(index) : 0;
    };
    for (const std::complex<double> expected : plain_fourier(Config.fft_size, windowed)) {
      REQUIRE(std::abs(std::complex<double>(next[0], next[1]) - expected) < 3e-6);
      next += 2;
    }
  }
}

}  // namespace

TEST_CASE("Stft equals its definition at every short length") {
  constexpr StftConfig padded_with_zeros{20, 5, 14, false, 7, 2, false, 0.97F};
  for (size_t length = 0; length < 60; ++length) {
    check_stft<StftConfig{.fft_size = 16}>(length, length == 0 ? 0 : length / 4 + 1);
    check_stft<padded_with_zeros>(length, length / 5);
  }
}

TEST_CASE("mel filters have the weights of librosa's") {
  const auto above_zero = [](float weight) { return weight > 1e-12F; };
  const MelFilters speech(128, 512, 16000, 0, 8000);
  CHECK(std::ranges::count_if(speech.weights, above_zero) == 504);
  CHECK_THAT(std::accumulate(speech.weights.begin(), speech.weights.end(), 0.0), WithinAbs(4.090488, 1e-6));
  CHECK(speech.bands[0].begin == 1);
  CHECK_THAT(speech.weights[0], WithinAbs(0.02837754, 1e-8));
  CHECK(std::ranges::count_if(MelFilters(80, 1920, 24000, 0, 8000).weights, above_zero) == 1252);
}

TEST_CASE("NeMo's front end gives the reference's levels") {
  std::vector<float> samples = tone(1600, 440, 16000);
  std::ranges::transform(samples, tone(1600, 3000, 16000, 0.25), samples.begin(), std::plus());
  for_each_target([&] {
    const std::vector<float> levels = features<LogMel<nemo_mel(128)>>(samples);
    REQUIRE(levels.size() == size_t{10} * 128);
    const Frames<128, const float> mel(levels.data(), 10);
    CHECK_THAT(mel(0, 0), WithinAbs(-8.1374, 1e-3));
    CHECK_THAT(mel(0, 18), WithinAbs(-0.5784, 1e-3));
    CHECK_THAT(mel(5, 18), WithinAbs(0.8064, 1e-3));
    CHECK_THAT(mel(5, 87), WithinAbs(2.5129, 1e-3));
    CHECK_THAT(mel(9, 127), WithinAbs(-12.7069, 1e-3));
    CHECK_THAT(features<LogMel<nemo_mel(128)>>(std::vector<float>(160)).at(7), WithinAbs(-16.6355, 1e-4));
  });
}

TEST_CASE("HiFT's front end gives the reference's levels") {
  for_each_target([] {
    const std::vector<float> levels = features<LogMel<hift_mel>>(tone(4800, 440, 24000));
    REQUIRE(levels.size() == size_t{10} * 80);
    size_t band = 9;
    for (const double expected : {-3.3713, 1.1285, 2.2698, -0.5898, -4.0580}) {
      CHECK_THAT(levels[size_t{5} * 80 + band++], WithinAbs(expected, 1e-3));
    }
    CHECK_THAT(features<LogMel<hift_mel>>(std::vector<float>(480)).at(7), WithinAbs(-11.5129, 1e-4));
  });
}

TEST_CASE("a mel depends on neither the pushes nor the threads") {
  const std::vector<float> samples = Random().values(GENERATE(0, 100, 719, 721, 1200, 30001));
  const size_t longest_push = GENERATE(1, 700, 20000);
  ThreadPool pool(2);
  const std::vector<float> speech = features<LogMel<nemo_mel(128)>>(samples);
  CHECK(speech.size() == samples.size() / 160 * 128);
  CHECK(speech == features<LogMel<nemo_mel(128)>>(samples, longest_push, pool));
  const std::vector<float> voice = features<LogMel<hift_mel>>(samples);
  CHECK(voice.size() == samples.size() / 480 * 80);
  CHECK(voice == features<LogMel<hift_mel>>(samples, longest_push, pool));
}

TEST_CASE("a sample that is not finite counts as zero, and a huge one leaves the mel finite") {
  std::vector<float> samples = Random().values(2000);
  samples[300] = samples[900] = 0;
  const std::vector<float> clean = features<LogMel<nemo_mel(128)>>(samples);
  samples[300] = std::numeric_limits<float>::quiet_NaN();
  samples[900] = -std::numeric_limits<float>::infinity();
  CHECK(features<LogMel<nemo_mel(128)>>(samples) == clean);
  samples[900] = std::numeric_limits<float>::max();
  CHECK(std::ranges::max(features<LogMel<nemo_mel(128)>>(samples)) < 50);
}

TEST_CASE("a mel stream does not allocate") {
  const LogMel<hift_mel> front_end;
  Stream stream(front_end);
  const std::vector<float> samples(5000);
  size_t frames = 0;
  const auto count = [&](Frames<80> mel) { frames += mel.extent(0); };
  CHECK(allocations_in([&] {
          stream.push(samples, count);
          stream.finish(count);
        }) == 0);
  CHECK(frames == 10);
}

TEST_CASE("normalize_bands divides by the sample deviation, and leaves 0 where there is none") {
  std::array<float, 6> levels{1, -16.6355F, 3, -16.6355F, 5, -16.6355F};
  normalize_bands(Frames<2>(levels.data(), 3));
  CHECK_THAT(levels[0], WithinAbs(-2 / (2 + 1e-5), 1e-7));
  CHECK_THAT(levels[4], WithinAbs(2 / (2 + 1e-5), 1e-7));
  CHECK(levels[1] == 0);
  normalize_bands(Frames<2>(levels.data(), 1));
  CHECK(levels[0] == 0);
}

}  // namespace ingot::test
