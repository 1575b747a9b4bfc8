#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include <ingot/models/hift.hpp>

#include "audio_file.hpp"
#include "program.hpp"
#include "read_mel.hpp"

#ifdef CHECKPOINT_FILE
#include "checkpoint.hpp"
using Vocoder = ingot::Hift<checkpoint>;
#else
using Vocoder = ingot::Hift<ingot::hift::table<ingot::hift::Config{}>>;
#endif

namespace {

using ingot::Result;
using Mel = ingot::Frames<Vocoder::mel_bands, const float>;

struct Options {
  ingot::Path input;
  ingot::Path output;
  ingot::Path source;
  std::size_t chunk = ingot::hift::Options().max_frames;
  std::uint64_t seed = 0;
  std::optional<bool> fade_in;
};

Result<std::vector<float>> read_source(const ingot::Path& path, std::size_t samples) {
  if (path.empty()) return std::vector<float>();
  INGOT_TRY(auto source, read_finite_array(path));
  if (source.values.size() != samples) {
    return ingot::fail(ingot::to_string(path), ": it has ", source.values.size(), " samples, but the mel gives ",
                       samples);
  }
  return std::move(source.values);
}

/// Returns the model's time, in seconds.
Result<double> vocode(example::Program& program, const Options& options, ingot::Stream<Vocoder>& stream, Mel mel) {
  example::WavWriter wav(options.output, Vocoder::sample_rate);
  std::vector<float> audio;
  const auto keep = [&](ingot::VectorView<float> samples) {
    audio.insert(audio.end(), samples.begin(), samples.end());
  };
  double seconds = 0;
  const std::size_t frames = mel.extent(0);
  for (std::size_t at = 0; at < frames && wav.status(); at += options.chunk) {
    const std::size_t end = std::min(frames, at + options.chunk);
    const auto watch = [&](ingot::Progress part) {
      return static_cast<bool>(program.progress({at + part.done, frames}));
    };
    seconds += example::seconds_of([&] {
      stream.push(mel.rows({at, end}), keep, watch);
      if (end == frames) stream.finish(keep);
    });
    if (!std::ranges::all_of(audio, ingot::is_finite)) {
      return ingot::fail(ingot::to_string(options.input), ": the model overflows; a log-mel lies between -11.6 and 3");
    }
    wav.write(audio);
    audio.clear();
    INGOT_CHECK(program.progress({end, frames}));
  }
  INGOT_CHECK(wav.commit());
  return seconds;
}

Result<> run(example::Program& program, const Options& options, const Vocoder& model, ingot::Executor executor) {
  INGOT_TRY(const std::vector<float> values, read_mel<Vocoder::mel_bands>(options.input));
  const Mel mel(values.data(), values.size() / Vocoder::mel_bands);
  const std::size_t samples = mel.extent(0) * Vocoder::samples_per_frame;
  INGOT_TRY(const std::vector<float> source, read_source(options.source, samples));
  ingot::Stream stream(model,
                       {.executor = executor, .seed = options.seed, .source = source, .fade_in = options.fade_in});
  INGOT_TRY(const double seconds, vocode(program, options, stream, mel));

  const double length = static_cast<double>(samples) / Vocoder::sample_rate;
  program.report(ingot::to_string(options.input), seconds,
                 {{"output", ingot::to_string(options.output)}, {"frames", mel.extent(0)}, {"samples", samples}});
  program.close(fmt::format("{:.2f} s of audio, {:.1f} times real time", length, length / seconds));
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  example::Program program("vocode", "Turns a mel spectrogram into speech, by the HiFT vocoder. It does not read text.",
                           "-m hift.ingot mel.npy speech.wav");
  Options options;
  CLI::App& flags = program.flags();
  flags.add_option("IN", options.input, "A mel (.npy, [80, frames]), or a recording, which is turned into one first")
      ->type_name("FILE")
      ->required();
  flags.add_option("OUT", options.output, "A float WAV at 24 kHz")->type_name("OUT.wav")->required();
  flags.add_option("--chunk", options.chunk, "Stream this many frames of 20 ms at a time; the audio stays the same")
      ->type_name("FRAMES")
      ->check(CLI::Range(1, 1'000'000'000));
  flags.add_option("--seed", options.seed, "Of the source's noise and phases; default: 0")
      ->check(CLI::NonNegativeNumber);
  flags.add_option("--source", options.source, "Your own source, of 480 samples a frame")->type_name("IN.npy");
  flags.add_flag("--fade-in,!--no-fade-in", options.fade_in, "Fade the first 40 ms in; default: if Chatterbox");
  return program.run<Vocoder>(argc, argv, [&](const Vocoder& model, ingot::Executor executor) {
    return run(program, options, model, executor);
  });
}
