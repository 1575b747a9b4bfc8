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
#include "support/speech.hpp"
#include "support/targets.hpp"

namespace ingot::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using example::Overdrive;
using example::Pedal;

static_assert(std::is_same_v<Probed<Overdrive::Gru>, Overdrive::Gru>, "without INGOT_PROBES, probes cost nothing");

std::vector<float> recorded(const char* name) {
  return import::read_npy(Path("tests/porting/recording") / name)->values;
}

// From a state of zeros, as PyTorch starts.
Pedal unsettled(const Overdrive& model) {
  return {Switcher(*make_processor(model, {.max_frames = 64, .settle_frames = 0}))};
}

std::vector<float> piped(std::vector<float> samples, const std::vector<Path>& arguments) {
  const Outcome outcome = run_program("ingot-effect", arguments, as_text(std::as_bytes(std::span(samples))));
  REQUIRE(outcome.output.size() == samples.size() * sizeof(float));
  std::memcpy(samples.data(), outcome.output.data(), outcome.output.size());
  return samples;
}

void call_back(Pedal& pedal, std::span<const float> x, std::span<float> y, size_t block) {
  for (size_t at = 0; at < x.size(); at += block) {
    example::process(&x[at], &y[at], std::min(block, x.size() - at), nullptr, 0, &pedal);
  }
}

}  // namespace

TEST_CASE("the callback gives PyTorch's output in blocks of any size, without allocating") {
  const auto model = load<Overdrive>(fixture("overdrive.ingot"));
  const std::vector<float> x = recorded("@input.npy");
  for_each_target([&] {
    for (const size_t block : {1, 7, 64, 100}) {
      Pedal pedal = unsettled(*model);
      std::vector<float> y(x.size());
      CHECK(allocations_in([&] { call_back(pedal, x, y, block); }) == 0);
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
  Pedal pedal = unsettled(*model);
  call_back(pedal, samples, samples, 64);
  CHECK(Difference(samples, want).relative < 0.03);
}

TEST_CASE("the flag --knob drives real speech as the pedal's knob would, and takes only numbers from 0 to 1") {
  const std::vector<float> speech = clip("libri-1272-128104-0000.wav");
  constexpr std::array knob{0.0, 1.0, 0.4};
  constexpr size_t second = 48'000;
  std::vector<float> x(knob.size() * second);
  std::vector<double> want(x.size());
  double tone = 0;
  for (size_t at = 0; at < x.size(); ++at) {
    x[at] = 2 * std::lerp(speech[at / 3], speech[at / 3 + 1], static_cast<float>(at % 3) / 3);
    const double glide = std::min(static_cast<double>(at % second + 1) / 256, 1.0);
    const double gain =
        2 * std::pow(8, std::lerp(knob[std::max<size_t>(at / second, 1) - 1], knob[at / second], glide));
    want[at] = tone = std::lerp(tone, 0.5 * (std::tanh(gain * x[at] + 0.3) - std::tanh(0.3)), 0.3);
  }
  CHECK(Difference(piped(x, {"--pipe", "--knob", "0,1,0.4"}), want).relative < 0.05);
  CHECK(Difference(piped(x, {"--pipe", "--knob", "0.4"}), want).relative > 0.3);
  for (const char* bad : {"", "1.5", "0,", "0;1", "nan"}) {
    CHECK_THAT(run_program("ingot-effect", {"--pipe", "--knob", bad}).errors, ContainsSubstring("from 0 to 1"));
  }
}

TEST_CASE("a NaN silences its block, and the next one starts afresh") {
  const auto model = load<Overdrive>(fixture("overdrive.ingot"));
  Pedal pedal = unsettled(*model);
  std::vector<float> samples{0.5F, std::nanf(""), 0.5F};
  call_back(pedal, samples, samples, 64);
  CHECK(samples == std::vector<float>(3));
  samples = recorded("@input.npy");
  call_back(pedal, samples, samples, 64);
  CHECK(Difference(samples, recorded("@output.npy")).largest < 2e-6);
}

TEST_CASE("the program filters a pipe with its embedded weights, and refuses half a sample") {
  const std::vector<float> x = recorded("@input.npy");
  std::vector<float> want(ProcessorOptions{}.settle_frames);
  want.insert(want.end(), x.begin(), x.end());
  Pedal pedal = unsettled(*load<Overdrive>(fixture("overdrive.ingot")));
  call_back(pedal, want, want, 64);
  CHECK(Difference(piped(x, {"--pipe"}), std::span(want).last(x.size())).largest < 2e-6);
  CHECK_THAT(run_program("ingot-effect", {"--pipe"}, "ab").errors, ContainsSubstring("ends inside"));
  CHECK(run_program("ingot-effect", {"song.wav"}).status == 1);
}

TEST_CASE("the program fades to other weights after a second") {
  // The same network with a bias of its output that is higher by a half.
  std::string weights = read_bytes("examples/effect/effect.safetensors");
  float bias = 0;
  std::memcpy(&bias, &weights[overdrive["out.bias"].offset], sizeof bias);
  bias += 0.5F;
  std::memcpy(&weights[overdrive["out.bias"].offset], &bias, sizeof bias);
  const TemporaryFolder folder;
  std::vector<float> x(52'000);
  for (size_t at = 0; at < x.size(); ++at) x[at] = 0.4F * std::sin(0.03F * static_cast<float>(at));
  std::vector<float> want = piped(x, {"--pipe"});
  for (size_t at = 48'000; at < x.size(); ++at) want[at] += std::min(0.5F, static_cast<float>(at - 47'999) / 2048);
  CHECK(Difference(piped(x, {"--pipe", "--swap", folder.write("other.safetensors", weights)}), want).largest < 2e-3);
  CHECK_THAT(run_program("ingot-effect", {"--pipe", "--swap", "absent"}).errors, ContainsSubstring("absent: cannot"));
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
