#pragma once

// A small model of each family, one in each number format. `bound` limits the relative error between two builds.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <ingot/models/classifier.hpp>
#include <ingot/models/decoder.hpp>
#include <ingot/models/fastconformer.hpp>
#include <ingot/models/generator.hpp>
#include <ingot/models/hift.hpp>
#include <ingot/models/mobilenet_v2.hpp>

#include "support/weights.hpp"

#if __has_cpp_attribute(clang::nonblocking)
#define INGOT_TEST_NONBLOCKING [[clang::nonblocking]]
#else
#define INGOT_TEST_NONBLOCKING
#endif

namespace ingot::test {

/// RealtimeSanitizer stops a program that allocates, locks or makes a blocking call in here.
void in_real_time(const auto& work) noexcept INGOT_TEST_NONBLOCKING { work(); }

/// Keeps a model's output without allocating.
struct Collected {
  std::vector<float> values;

  explicit Collected(size_t most) { values.reserve(most); }
  void add(const auto& more) { values.insert(values.end(), more.begin(), more.end()); }
};

inline constexpr std::array<size_t, 5> block_sizes{64, 1, 511, 0, 2048};
inline constexpr size_t one_of_each_block = 64 + 1 + 511 + 2048;

/// Pushes `frames` frames of noise in blocks of each size by turns, and finishes.
template <class Model>
void push_noise(Stream<Model>& stream, size_t frames, const auto& receive) {
  constexpr size_t channels = Stream<Model>::channels;
  const std::vector<float> noise = Random().values(frames * channels);
  in_real_time([&] {
    for (size_t at = 0, turn = 0; at < frames; ++turn) {
      const size_t size = std::min(block_sizes[turn % block_sizes.size()], frames - at);
      stream.push(Frames<channels, const float>(noise.data() + at * channels, size), receive);
      at += size;
    }
    stream.finish(receive);
  });
}

struct Vision {
  static constexpr const char* name = "mobilenet_v2";
  /// Blocks that are widened to f32 do not round their activations as the reference did, which alone makes 2.8e-3.
  static constexpr double bound = int16_beats_f32 ? 2e-3 : 4e-3;
  static constexpr const WeightTable& table = mobilenet_v2::table<mobilenet_v2::Config{
      .precision = Precision::int16, .width_percent = 35, .input_height = 64, .input_width = 64, .classes = 10}>;
  using Model = MobileNetV2<table>;

  /// Makes up for what each ReLU takes, or the last biases alone would decide the output.
  static void adjust(RandomWeights& weights) {
    for (const Descriptor& tensor : table.tensors) {
      const float gain = tensor.shape.rank == 1 ? 0.1F : 1.3F;
      for (float& value : weights[std::string(tensor.name)]) value *= gain;
    }
  }

  static std::vector<float> run(const Model& model, Executor executor, bool /*at_length*/) {
    constexpr size_t width = 101;
    constexpr size_t height = 83;
    Random random;
    std::vector<std::uint8_t> pixels(width * height * ImageView::channels);
    for (std::uint8_t& pixel : pixels) pixel = static_cast<std::uint8_t>(random.between(0, 255));
    Classifier classifier(model, executor);
    Collected output(Model::feature_count + Model::classes);
    in_real_time([&] {
      if (const auto result = classifier(ImageView{pixels.data(), width, height})) {
        output.add(result->features);
        output.add(result->logits);
      }
    });
    return output.values;
  }
};

struct Recognizer {
  static constexpr const char* name = "fastconformer";
  static constexpr double bound = 1e-2;
  static constexpr const WeightTable& table = fastconformer::table<fastconformer::Config{.precision = Precision::int8,
                                                                                         .bands = 16,
                                                                                         .subsampling_channels = 8,
                                                                                         .layers = 2,
                                                                                         .width = 64,
                                                                                         .heads = 2,
                                                                                         .left_context = 8,
                                                                                         .largest_chunk = 4,
                                                                                         .tokens = 3,
                                                                                         .lstm_layers = 1,
                                                                                         .lstm_width = 16}>;
  using Model = FastConformer<table>;

  static std::vector<float> run(const Model& model, Executor executor, bool at_length) {
    const size_t samples = at_length ? 160'000 : 16'000;
    Stream stream(model, {.executor = executor});
    Collected output(samples);
    push_noise(stream, samples, [&](const Recognition& heard) { output.add(heard.encoded.flat()); });
    return output.values;
  }
};

struct Vocoder {
  static constexpr const char* name = "hift";
  static constexpr double bound = 2e-5;
  static constexpr const WeightTable& table =
      hift::table<hift::Config{.mel_bands = 5, .channels = 16, .pitch_channels = 8}>;
  using Model = Hift<table>;

  /// Makes it voiced, and too quiet to clip.
  static void adjust(RandomWeights& weights) {
    weights["f0_predictor.classifier.bias"] = {150};
    for (float& weight : weights["conv_post.weight"]) weight *= 0.02F;
  }

  static std::vector<float> run(const Model& model, Executor executor, bool at_length) {
    const size_t frames = at_length ? one_of_each_block : 24;
    Stream stream(model, {.executor = executor});
    Collected output(frames * hift::samples_per_frame);
    push_noise(stream, frames, [&](VectorView<float> audio) { output.add(audio); });
    return output.values;
  }
};

struct Language {
  static constexpr const char* name = "decoder";
  static constexpr double bound = 1e-2;
  static constexpr const WeightTable& table = decoder::table<decoder::Config{
      .precision = Precision::int4, .vocabulary = 203, .positions = 70, .layers = 2, .width = 128, .heads = 2}>;
  using Model = Decoder<table>;

  /// The logits of a prompt. What is generated after it is not compared, as rounding may choose another token.
  static std::vector<float> run(const Model& model, Executor executor, bool /*at_length*/) {
    static constexpr std::array<TokenId, 9> prompt{3, 141, 59, 26, 53, 58, 97, 93, 202};
    Generator generator(model, {.executor = executor});
    Model::Cache cache;
    Collected output(prompt.size() * Model::vocabulary);
    in_real_time([&] {
      const Model::Feed feed{&cache, prompt, prompt.size()};
      const bool worked = generator.read({&feed, 1}, [&](const auto& next) { output.add(next.logits); }) &&
                          generator.generate(cache, prompt, {.max_tokens = 4}, [](const GeneratedToken&) {});
      if (!worked) output.values.clear();
    });
    return output.values;
  }
};

}  // namespace ingot::test
