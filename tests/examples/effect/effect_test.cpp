#include <cmath>
#include <cstring>
#include <numbers>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <ingot/import/formats/npy.hpp>
#include <ingot/layers/probe.hpp>
#include <ingot/weights/load.hpp>

#include "callback.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/program.hpp"
#include "support/targets.hpp"

namespace ingot::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using example::Overdrive;

static_assert(std::is_same_v<Probed<Overdrive::Gru>, Overdrive::Gru>, "without INGOT_PROBES, probes cost nothing");

std::vector<float> recorded(const char* name) {
  return import::read_npy(Path("tests/porting/recording") / name)->values;
}

void call_back(Stream<Overdrive>& stream, std::span<const float> x, std::span<float> y, size_t block) {
  for (size_t at = 0; at < x.size(); at += block) {
    example::process(&x[at], &y[at], std::min(block, x.size() - at), nullptr, 0, &stream);
  }
}

}  // namespace

TEST_CASE("the callback gives PyTorch's output in blocks of any size, without allocating") {
  const auto model = load<Overdrive>(fixture("overdrive.ingot"));
  const std::vector<float> x = recorded("@input.npy");
  for_each_target([&] {
    for (const size_t block : {1, 7, 64, 100}) {
      Stream stream(*model, {.max_frames = 64});
      std::vector<float> y(x.size());
      CHECK(allocations_in([&] { call_back(stream, x, y, block); }) == 0);
      CHECK(Difference(y, recorded("@output.npy")).largest < 2e-6);
    }
  });
}

TEST_CASE("the effect sounds like the pedal that it was trained on") {
  const auto model = load<Overdrive>(fixture("overdrive.ingot"));
  std::vector<float> samples(4800);
  std::vector<double> want(samples.size());
  double tone = 0;
  for (size_t at = 0; at < samples.size(); ++at) {
    const double sample = 0.4 * std::sin(2 * std::numbers::pi * 220 * static_cast<double>(at) / example::sample_rate);
    samples[at] = static_cast<float>(sample);
    want[at] = tone = std::lerp(tone, 0.5 * (std::tanh(8 * sample + 0.3) - std::tanh(0.3)), 0.3);
  }
  Stream stream(*model);
  call_back(stream, samples, samples, 64);
  CHECK(Difference(samples, want).relative < 0.03);
}

TEST_CASE("a NaN silences its block, and the next one starts afresh") {
  const auto model = load<Overdrive>(fixture("overdrive.ingot"));
  Stream stream(*model);
  std::vector<float> samples{0.5F, std::nanf(""), 0.5F};
  call_back(stream, samples, samples, 64);
  CHECK(samples == std::vector<float>(3));
  samples = recorded("@input.npy");
  call_back(stream, samples, samples, 64);
  CHECK(Difference(samples, recorded("@output.npy")).largest < 2e-6);
}

TEST_CASE("the program filters a pipe with its embedded weights, and refuses half a sample") {
  std::vector<float> samples = recorded("@input.npy");
  const Outcome outcome = run_program("ingot-effect", {"--pipe"}, as_text(std::as_bytes(std::span(samples))));
  REQUIRE(outcome.output.size() == samples.size() * sizeof(float));
  std::memcpy(samples.data(), outcome.output.data(), outcome.output.size());
  CHECK(Difference(samples, recorded("@output.npy")).largest < 2e-6);
  CHECK_THAT(run_program("ingot-effect", {"--pipe"}, "ab").errors, ContainsSubstring("ends inside"));
  CHECK(run_program("ingot-effect", {"song.wav"}).status == 1);
}

TEST_CASE("the program says that there is no audio device") {
  REQUIRE(Pa_Initialize() == paNoError);
  const bool has_devices = Pa_GetDefaultInputDevice() != paNoDevice && Pa_GetDefaultOutputDevice() != paNoDevice;
  Pa_Terminate();
  if (has_devices) SKIP("this machine has audio devices, which a test should not open");
  const Outcome outcome = run_program("ingot-effect", {});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, ContainsSubstring("ingot-effect: there is no audio"));
}

}  // namespace ingot::test
