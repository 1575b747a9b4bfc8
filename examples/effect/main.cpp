// Plays an audio input through an overdrive that a network learnt. docs/tutorial-effect.md explains it.

#include <chrono>
#include <cstdio>
#include <string_view>
#include <vector>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include <ingot/weights/load.hpp>

#include "callback.hpp"
#include "overdrive_bytes.hpp"

namespace {

constexpr unsigned long block = 64;
constexpr const char* usage =
    "ingot-effect         plays the default audio input through an overdrive; use headphones\n"
    "ingot-effect --pipe  filters raw samples (mono, 32-bit float, 48 kHz) from standard input to standard output\n";

ingot::Result<> check(PaError status, std::string_view step) {
  if (status != paNoError) return ingot::fail("cannot ", step, ": ", Pa_GetErrorText(status));
  return {};
}

ingot::Result<> play_until_enter(ingot::Stream<example::Overdrive>& stream) {
  if (Pa_GetDefaultInputDevice() == paNoDevice) return ingot::fail("there is no audio input device; --pipe needs none");
  if (Pa_GetDefaultOutputDevice() == paNoDevice)
    return ingot::fail("there is no audio output device; --pipe needs none");
  PaStream* audio = nullptr;
  INGOT_CHECK(
      check(Pa_OpenDefaultStream(&audio, 1, 1, paFloat32, example::sample_rate, block, example::process, &stream),
            "open the default audio devices for 48 kHz mono"));
  INGOT_CHECK(check(Pa_StartStream(audio), "start the audio devices"));
  std::puts("Playing. Enter stops.");
  std::getchar();
  return {};
}

ingot::Result<> play(ingot::Stream<example::Overdrive>& stream) {
  INGOT_CHECK(check(Pa_Initialize(), "start PortAudio"));
  const ingot::Result<> played = play_until_enter(stream);
  Pa_Terminate();  // Closes the devices, so that no callback outlives the stream.
  return played;
}

/// Calls the callback as a device would, and says how long it took.
ingot::Result<> filter(ingot::Stream<example::Overdrive>& stream) {
#ifdef _WIN32
  for (std::FILE* file : {stdin, stdout}) _setmode(_fileno(file), _O_BINARY);
#endif
  std::vector<float> samples(64 * block);
  std::chrono::duration<double, std::nano> spent{};
  double total = 0;
  while (std::feof(stdin) == 0) {
    const size_t bytes = std::fread(samples.data(), 1, samples.size() * sizeof(float), stdin);
    if (std::ferror(stdin) != 0) return ingot::fail("standard input cannot be read");
    if (bytes % sizeof(float) != 0) return ingot::fail("standard input ends inside a 32-bit sample");
    const size_t count = bytes / sizeof(float);
    const auto start = std::chrono::steady_clock::now();
    for (size_t at = 0; at < count; at += block) {
      example::process(&samples[at], &samples[at], std::min<size_t>(block, count - at), nullptr, 0, &stream);
    }
    spent += std::chrono::steady_clock::now() - start;
    total += static_cast<double>(count);
    if (std::fwrite(samples.data(), 1, bytes, stdout) != bytes || std::fflush(stdout) != 0) {
      return ingot::fail("standard output cannot be written");
    }
  }
  if (total > 0) std::fprintf(stderr, "%.1f ns a sample\n", spent.count() / total);
  return {};
}

ingot::Result<> run(bool piped) {
  INGOT_TRY(const auto model, ingot::load<example::Overdrive>(overdrive_bytes()));
  ingot::Stream stream(model, {.max_frames = block});
  return piped ? filter(stream) : play(stream);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view flag = argc == 2 ? argv[1] : "";
  if (argc > 1 && flag != "--pipe") {
    const bool asked = flag == "--help" || flag == "-h";
    std::fputs(usage, asked ? stdout : stderr);
    return asked ? 0 : 1;
  }
  const ingot::Result<> result = run(flag == "--pipe");
  if (!result) std::fprintf(stderr, "ingot-effect: %s\n", result.error().message.c_str());
  return result ? 0 : 1;
}
