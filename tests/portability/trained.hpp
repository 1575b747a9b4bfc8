#pragma once

// Trained models in their default precision, against what PyTorch made of real input. `error` may not exceed `gate`.
// `data` is the folder of the shared test data.

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include <ingot/models/classifier.hpp>
#include <ingot/models/fastconformer.hpp>
#include <ingot/models/hift.hpp>
#include <ingot/models/mobilenet_v2.hpp>

#include "support/errors.hpp"

namespace ingot::test {

INGOT_FLATTEN inline Path file_in(std::string_view folder, std::string_view name, std::string_view extension = "") {
  return join(folder, "/", name, extension);
}

/// The values that end a .npy, .ppm or .wav file.
template <class T>
std::vector<T> last_values(const Path& path, size_t count) {
  const MappedFile file = *MappedFile::open(path);
  INGOT_ASSERT(count * sizeof(T) <= file.bytes().size(), "a file of the test data is too short");
  std::vector<T> values(count);
  std::memcpy(values.data(), file.bytes().last(count * sizeof(T)).data(), count * sizeof(T));
  return values;
}

/// `Difference` alone would miss a NaN under -ffast-math.
inline bool is_finite_output(std::span<const float> values) { return !values.empty() && all_finite(values); }

/// The rms error of a photo's logits.
struct TrainedVision {
  static constexpr const char* name = "trained_vision";
  static constexpr double gate = 0.01;
  using Model = MobileNetV2<mobilenet_v2::table<mobilenet_v2::Config{}>>;

  static Result<double> error(const Model& model, std::string_view data) {
    constexpr size_t side = 224;
    const auto pixels = last_values<std::uint8_t>(file_in(data, "mobilenetv2/photo_224.ppm"), side * side * 3);
    Tensor<float, side, side, 3> input;
    INGOT_CHECK(Preprocessor<side>({.resize = side})({pixels.data(), side, side}, input.view()));
    Classifier classifier(model);
    const auto logits = classifier(Model::Input(input.view())).logits;
    if (!is_finite_output(logits)) return fail("the logits are not finite");
    return Difference(logits, last_values<float>(file_in(data, "mobilenetv2/photo_logits.npy"), Model::classes)).rms;
  }
};

/// A clip's transcript must be exact.
struct TrainedRecognizer {
  static constexpr const char* name = "trained_speech";
  static constexpr double gate = 0;
  using Model = FastConformer<fastconformer::table<fastconformer::Config{.subsampling_channels = 96,
                                                                         .layers = 4,
                                                                         .width = 256,
                                                                         .heads = 2,
                                                                         .left_context = 56,
                                                                         .largest_chunk = 14,
                                                                         .prompts = 128,
                                                                         .tokens = 513,
                                                                         .lstm_layers = 2,
                                                                         .lstm_width = 192}>>;

  static Result<double> error(const Model& model, std::string_view data) {
    const auto whole = last_values<std::int16_t>(file_in(data, "speech/libri-1272-128104-0000.wav"), 93'680);
    std::vector<float> samples(whole.size());
    std::ranges::transform(whole, samples.begin(), [](float sample) { return sample / 32768; });
    Stream stream(model, {.language = "en-US"});
    Transcript heard;
    stream.push(samples, heard);
    stream.finish(heard);
    constexpr std::string_view spoken =
        "MISTER QUILTER IS THE APOSTLE OF THE MIDDLE CLASSES AND WE ARE GLAD TO WELCOME HIS GOSPEL";
    if (heard.text != spoken) return fail("it heard: ", heard.text);
    return 0.0;
  }
};

/// The relative error of the first audio, given the makers' source. The gate is -80 dB.
struct TrainedVocoder {
  static constexpr const char* name = "trained_hift";
  static constexpr double gate = 1e-4;
  using Model = Hift<hift::table<hift::Config{}>>;

  static Result<double> error(const Model& model, std::string_view data) {
    constexpr size_t stored_frames = 150;
    constexpr size_t stored_samples = stored_frames * hift::samples_per_frame;
    const auto bands = last_values<float>(file_in(data, "hift-standin/mel.npy"), Model::mel_bands * stored_frames);
    const auto source = last_values<float>(file_in(data, "hift-standin/source.npy"), stored_samples);
    Tensor<float, 24, Model::mel_bands> mel;
    for (size_t at = 0; at < mel.size(); ++at) {
      mel.data()[at] = bands[at % Model::mel_bands * stored_frames + at / Model::mel_bands];
    }
    Stream stream(model, {.source = source, .fade_in = false});
    std::vector<float> audio;
    stream.push(mel.view(), [&](VectorView<float> more) { audio.insert(audio.end(), more.begin(), more.end()); });
    if (!is_finite_output(audio)) return fail("there is no finite audio");
    const auto expected = last_values<float>(file_in(data, "hift-standin/audio.npy"), stored_samples);
    return Difference(audio, std::span(expected).first(audio.size())).relative;
  }
};

}  // namespace ingot::test
