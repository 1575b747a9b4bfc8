// The model at full size. tests/reference compares more lengths, and a Core ML graph, with their makers' code.

#include <cmath>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/core/thread_pool.hpp>
#include <ingot/import/formats/npy.hpp>
#include <ingot/models/hift.hpp>

#include "support/allocations.hpp"
#include "support/data.hpp"
#include "support/errors.hpp"
#include "support/pools.hpp"
#include "support/stack.hpp"
#include "support/streaming.hpp"
#include "support/targets.hpp"
#include "support/weights.hpp"

#ifdef INGOT_HAVE_HIFT_CORE_ML
#include "hift_core_ml.hpp"
#endif

namespace ingot::test {
namespace {

constexpr const WeightTable& published = hift::table<hift::Config{}>;

// The table of a Core ML text must do as well as our own, which ingot-vocode's tests run.
#ifdef INGOT_HAVE_HIFT_CORE_ML
using FullHift = Hift<hift_core_ml>;
#else
using FullHift = Hift<published>;
#endif

constexpr double minus_80_decibels = 1e-4;
constexpr double minus_90_decibels = 3.16e-5;

const FullHift& standin() {
  static const FullHift model = *load<FullHift>(fixture("hift_standin.ingot"));
  return model;
}

std::vector<float> makers(const std::string& name) {
  return import::read_npy(shared("data/hift-standin/" + name + ".npy"))->values;
}

/// Frames of the stand-in's mel, channels last; they repeat after the last.
std::vector<float> speech(Range frames) {
  const std::vector<float> bands = makers("mel");
  const size_t length = bands.size() / 80;
  std::vector<float> mel(frames.size() * 80);
  for (size_t at = 0; at < mel.size(); ++at) mel[at] = bands[at % 80 * length + (frames.begin + at / 80) % length];
  return mel;
}

std::vector<float> vocode(const FullHift& model, std::span<const float> mel, const hift::Options& options = {},
                          size_t chunk = SIZE_MAX) {
  Stream stream(model, options);
  return stream_in_chunks(stream, mel, chunk);
}

std::vector<float> pitch_of(const FullHift& model, std::span<const float> mel) {
  Stream stream(model.pitch());
  return stream_in_chunks(stream, mel);
}

std::vector<float> source_of(const FullHift& model, std::span<const float> pitch, const Randomness& randomness) {
  Stream stream(model.source());
  stream.state().randomness = randomness;
  return stream_in_chunks(stream, pitch);
}

/// From -1 to 1, by a hash that is easy to repeat in any language.
float hashed(std::string_view name, size_t index) {
  std::uint32_t x = 2166136261;
  for (const char character : name) x = (x ^ static_cast<unsigned char>(character)) * 16777619;
  x += static_cast<std::uint32_t>(index) * 0x9E3779B9;
  x = (x ^ x >> 16U) * 0x85EBCA6B;
  x = (x ^ x >> 13U) * 0xC2B2AE35;
  return static_cast<float>((x ^ x >> 16U) >> 8U) * 0x1p-23F - 1;
}

void fill_with_hashes(RandomWeights& weights) {
  for (const Descriptor& tensor : published.tensors) {
    const std::string name(tensor.name);
    const double inputs = static_cast<double>(tensor.shape.size()) / static_cast<double>(tensor.shape[0]);
    double gain = name.ends_with(".weight") ? 1.5 / std::sqrt(inputs) : 0.1;
    if (name == "f0_predictor.classifier.weight") gain *= 200;
    if (name == "conv_post.weight") gain *= 0.1;
    const bool is_alpha = name.ends_with(".alpha");
    size_t index = 0;
    for (float& value : weights[name]) {
      const double random = hashed(name, index++);
      value = static_cast<float>(is_alpha ? 1.25 + 0.75 * random : gain * random);
    }
  }
}

}  // namespace

TEST_CASE("HiFT gives the answers of Chatterbox's module in f64 for hashed weights, on every target") {
  RandomWeights weights(published);
  fill_with_hashes(weights);
  const auto model = weights.load<FullHift>();
  std::vector<float> mel(size_t{8} * 80);
  for (size_t at = 0; at < mel.size(); ++at) mel[at] = -5 + 4 * hashed("mel", at % 80 * 8 + at / 80);
  Tensor<float, 3840, 9> noise;
  for (size_t at = 0; at < noise.size(); ++at) noise.data()[at] = hashed("noise", at);
  const std::vector<float> phases(9, 0);
  const std::vector<float> constant(3840, std::tanh(weights["m_source.l_linear.bias"][0]));
  const auto error = [](const std::vector<float>& x, const std::vector<double>& want) {
    REQUIRE(x.size() == 3840);
    return Difference(std::vector{x[0], x[1], x[479], x[1000], x[2000], x[3839]}, want).largest;
  };
  for_each_target([&] {
    const std::vector<float> pitch = pitch_of(model, mel);
    CHECK(
        Difference(pitch, std::vector{20.8488, 133.0774, 51.2146, 17.9126, 136.09, 70.6953, 44.6504, 96.6494}).largest <
        2e-3);
    CHECK(error(source_of(model, pitch, {.phases = phases, .noise = noise}),
                {-0.080402, -0.076525, -0.109235, -0.104764, -0.080866, -0.119791}) < 1e-4);
    CHECK(error(vocode(model, mel, {.phases = phases, .noise = noise, .fade_in = false}),
                {-0.003713, -0.018971, -0.009285, -0.052139, -0.010782, 0.002711}) < 1e-4);
    CHECK(error(vocode(model, mel, {.source = constant, .fade_in = false}),
                {-0.009311, -0.017043, -0.005298, -0.067607, -0.017329, -0.004605}) < 1e-4);
  });
}

TEST_CASE("on trained weights, the pitch, the source and the audio are those of the makers' module") {
  const std::vector<float> mel = speech({0, 150});
  CHECK(Difference(pitch_of(standin(), mel), makers("f0")).largest < 1e-3);

  // The makers' noise was saved after its mix, so it is spread over the harmonics again.
  const std::vector<float> mixed = makers("noise");
  const std::vector<float> phases = makers("phi");
  const View<const float, 9> mix = standin().source().mix();
  float squares = 0;
  for (const float weight : mix) squares += weight * weight;
  Tensor<float, dynamic_extent, 9> noise(mixed.size());
  for (size_t at = 0; at < noise.size(); ++at) noise.data()[at] = mix[at % 9] * mixed[at / 9] / squares;
  const std::vector<float> source = makers("source");
  CHECK(Difference(source_of(standin(), makers("f0"), {.phases = phases, .noise = noise}), source).relative <
        minus_80_decibels);

  const std::vector<float> audio = makers("audio");
  CHECK(Difference(vocode(standin(), mel, {.source = source, .fade_in = false}), audio).relative < minus_80_decibels);
  CHECK(Difference(vocode(standin(), mel, {.phases = phases, .noise = noise, .fade_in = false}), audio).relative <
        minus_80_decibels);
}

TEST_CASE("chunks of any size give the audio of one call, without a seam in a steady vowel") {
  std::vector<float> mel = speech({12, 42});
  const std::vector<float> vowel = speech({41, 42});
  for (size_t frame = 0; frame < 31; ++frame) mel.insert(mel.end(), vowel.begin(), vowel.end());
  REQUIRE(pitch_of(standin(), mel)[45] > 50);
  const std::vector<float> whole = vocode(standin(), mel);
  // 61 frames leave a last chunk of a single frame, or of few.
  for (const size_t chunk : {1, 7, 10, 60}) {
    const Difference difference(vocode(standin(), mel, {}, chunk), whole);
    CAPTURE(chunk);
    CHECK(difference.relative < minus_90_decibels);
    CHECK(difference.largest < 1e-5);
  }
}

TEST_CASE("threads do not change a bit of the audio, and 256 KB of stack will do") {
  const FullHift& model = standin();
  const std::vector<float> mel = speech({0, 100});
  std::vector<float> alone;
  on_small_stack([&] { alone = vocode(model, mel); });
  ThreadPool pool(2);
  CHECK(vocode(model, mel, {.executor = pool}) == alone);
  BackwardPool many{32};
  CHECK(vocode(model, mel, {.executor = many}) == alone);
}

TEST_CASE("a stream on two threads takes under 16 MB") {
  const FullHift& model = standin();
  BackwardPool pool{2};
  const size_t before = allocated_bytes;
  const FullHift::State state(model, {});
  const size_t state_bytes = allocated_bytes - before;
  STATIC_CHECK(std::is_empty_v<detail::Resetter<FullHift::State>>);  // Or a stream would keep a second state.
  CHECK(Stream(model, {.executor = pool}).scratch_bytes() + state_bytes < 16'000'000);
}

TEST_CASE("a mel of all 2 or all -11.5 does not overflow") {
  standin();
  const auto peak_of = [](float level) {
    const std::vector<float> audio = vocode(standin(), std::vector(size_t{80} * 8, level));
    return Difference(audio, std::vector<float>(size_t{480} * 8)).largest;
  };
  CHECK(peak_of(2) <= 0.99F);
  CHECK(peak_of(-11.5F) < 0.01);
}

}  // namespace ingot::test
