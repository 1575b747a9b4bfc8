// Plays an audio input through an overdrive that a network learnt. docs/tutorial-effect.md explains it.

#include <chrono>
#include <cstdio>
#include <memory>
#include <string_view>
#include <utility>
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
    "ingot-effect   plays the default audio input through an overdrive; use headphones\n"
    "  --pipe       filters raw samples (mono, 32-bit float, 48 kHz) from standard input to standard output\n"
    "  --swap FILE  after a second, fades to other weights of the same network\n";

using Processor = std::unique_ptr<ingot::Processor>;

ingot::Result<> check(PaError status, std::string_view step) {
  if (status != paNoError) return ingot::fail("cannot ", step, ": ", Pa_GetErrorText(status));
  return {};
}

ingot::Result<> play_until_enter(ingot::Switcher& switcher, Processor next) {
  if (Pa_GetDefaultInputDevice() == paNoDevice) return ingot::fail("there is no audio input device; --pipe needs none");
  if (Pa_GetDefaultOutputDevice() == paNoDevice)
    return ingot::fail("there is no audio output device; --pipe needs none");
  PaStream* audio = nullptr;
  INGOT_CHECK(
      check(Pa_OpenDefaultStream(&audio, 1, 1, paFloat32, example::sample_rate, block, example::process, &switcher),
            "open the default audio devices for 48 kHz mono"));
  INGOT_CHECK(check(Pa_StartStream(audio), "start the audio devices"));
  std::puts("Playing. Enter stops.");
  if (next) {
    Pa_Sleep(1000);
    INGOT_CHECK(switcher.offer(std::move(next)));
  }
  std::getchar();
  return {};
}

ingot::Result<> play(ingot::Switcher& switcher, Processor next) {
  INGOT_CHECK(check(Pa_Initialize(), "start PortAudio"));
  const ingot::Result<> played = play_until_enter(switcher, std::move(next));
  Pa_Terminate();  // Closes the devices, so that no callback outlives the switcher.
  return played;
}

/// Calls the callback as a device would, and says how long it took.
ingot::Result<> filter(ingot::Switcher& switcher, Processor next) {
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
      if (next && total + static_cast<double>(at) >= example::sample_rate) {
        INGOT_CHECK(switcher.offer(std::exchange(next, nullptr)));
      }
      example::process(&samples[at], &samples[at], std::min<size_t>(block, count - at), nullptr, 0, &switcher);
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

ingot::Result<Processor> processor_of(const auto& source) {
  INGOT_TRY(auto model, ingot::load<example::Overdrive>(source));
  return ingot::make_processor(std::move(model), {.max_frames = block});
}

ingot::Result<> run(bool piped, const char* swap) {
  INGOT_TRY(Processor first, processor_of(overdrive_bytes()));
  ingot::Switcher switcher(std::move(first));
  Processor next;
  if (swap != nullptr) {
    INGOT_TRY(next, processor_of(ingot::Path(swap)));
  }
  return piped ? filter(switcher, std::move(next)) : play(switcher, std::move(next));
}

}  // namespace

int main(int argc, char** argv) {
  bool piped = false;
  const char* swap = nullptr;
  for (int at = 1; at < argc; ++at) {
    const std::string_view flag = argv[at];
    if (flag == "--pipe") {
      piped = true;
    } else if (flag == "--swap" && at + 1 < argc) {
      swap = argv[++at];
    } else {
      const bool asked = flag == "--help" || flag == "-h";
      std::fputs(usage, asked ? stdout : stderr);
      return asked ? 0 : 1;
    }
  }
  const ingot::Result<> result = run(piped, swap);
  if (!result) std::fprintf(stderr, "ingot-effect: %s\n", result.error().message.c_str());
  return result ? 0 : 1;
}
