#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/audio/harmonic_source.hpp>

#include "support/errors.hpp"
#include "support/streaming.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

constexpr std::array source_tensors{Descriptor{"l_linear.weight", {1, 9}}, Descriptor{"l_linear.bias", {1}}};
constexpr WeightTable source_table{"test", {}, source_tensors};

struct SourceBench {
  RandomWeights values{source_table};
  Weights weights = values.weights();

  std::vector<float> run(PhaseRule rule, const std::vector<float>& pitch, const Randomness& randomness, size_t chunk) {
    const HarmonicSource<HarmonicSourceConfig{}> source(weights, at<source_table>, rule);
    Stream stream(source);
    stream.state().randomness = randomness;
    return stream_in_chunks(stream, pitch, chunk);
  }

  /// Without noise, from the fundamental's phase in turns.
  double plain_sample(float pitch, double turns) {
    double sum = values["l_linear.bias"][0];
    for (size_t index = 0; index < 9 && pitch > 10; ++index) {
      sum += 0.1 * values["l_linear.weight"][index] *
             std::sin(2 * std::numbers::pi * static_cast<double>(index + 1) * turns);
    }
    return std::tanh(sum);
  }
};

constexpr std::array<float, 9> zero_phases{};

/// Zeros for any number of samples, in one row of memory.
MatrixView<const float> no_noise() { return {zero_phases.data(), {SIZE_MAX / 16, 9}, {0, 1}}; }

}  // namespace

TEST_CASE("the source's phase is a running sum, or that of the frames interpolated between their centres") {
  const std::vector<float> pitch{120.5F, 133, 4, 0, 310.25F, 97};
  std::vector<double> frame_ends;
  frame_ends.reserve(pitch.size());
  for (const float hertz : pitch) frame_ends.push_back((frame_ends.empty() ? 0 : frame_ends.back()) + hertz * 0.02);
  SourceBench bench;
  std::vector<double> summed;
  std::vector<double> interpolated;
  double turns = 0;
  for (size_t at = 0; at < pitch.size() * 480; ++at) {
    turns += pitch[at / 480] / 24000.0;
    summed.push_back(bench.plain_sample(pitch[at / 480], turns));
    const double frame = std::clamp((static_cast<double>(at) + 0.5) / 480 - 0.5, 0.0, 5.0);
    const size_t left = std::min<size_t>(static_cast<size_t>(frame), 4);
    const double between = std::lerp(frame_ends[left], frame_ends[left + 1], frame - static_cast<double>(left));
    interpolated.push_back(bench.plain_sample(pitch[at / 480], between));
  }
  for (const size_t chunk : {1, 4, 6}) {
    CHECK(Difference(bench.run(PhaseRule::per_sample, pitch, {0, zero_phases, no_noise()}, chunk), summed).largest <
          5e-6);
    CHECK(Difference(bench.run(PhaseRule::interpolated, pitch, {.noise = no_noise()}, chunk), interpolated).largest <
          5e-6);
  }
}

TEST_CASE("200 Hz keeps its phase for ten minutes, and is not a constant") {
  SourceBench bench;
  const std::vector<float> source =
      bench.run(PhaseRule::per_sample, std::vector(30'000, 200.F), {0, zero_phases, no_noise()}, 512);
  std::vector<double> want;
  for (size_t at = 1; at <= 480; ++at) want.push_back(bench.plain_sample(200, static_cast<double>(at) / 120));
  CHECK(Difference(std::span(source).last(480), want).largest < 5e-6);
  CHECK(std::ranges::max(std::span(source).last(480)) - std::ranges::min(std::span(source).last(480)) > 0.1);
}

TEST_CASE("seeded noise is white and normal, with the deviation of nine mixed noises") {
  SourceBench bench;
  double squares = 0;
  for (const double weight : bench.values["l_linear.weight"]) squares += weight * weight;
  std::vector<double> noise;
  for (const float sample : bench.run(PhaseRule::per_sample, std::vector(200, 0.F), {.seed = 3}, 7)) {
    noise.push_back((std::atanh(sample) - bench.values["l_linear.bias"][0]) / (0.1 / 3 * std::sqrt(squares)));
  }
  const auto mean_of = [&](const auto& term) {
    double sum = 0;
    for (size_t at = 1; at < noise.size(); ++at) sum += term(noise[at], noise[at - 1]);
    return sum / static_cast<double>(noise.size() - 1);
  };
  CHECK(std::abs(mean_of([](double x, double) { return x; })) < 0.01);
  CHECK(std::abs(mean_of([](double x, double) { return x * x; }) - 1) < 0.02);
  CHECK(std::abs(mean_of([](double x, double) { return x * x * x * x; }) - 3) < 0.1);
  CHECK(std::abs(mean_of([](double x, double before) { return x * before; })) < 0.01);
}

}  // namespace ingot::test
