// Plays an audio input through an overdrive that a network learnt. docs/tutorial-effect.md explains it.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include <ingot/weights/load.hpp>

#include "adjustable_bytes.hpp"
#include "callback.hpp"
#include "overdrive_bytes.hpp"

namespace {

constexpr unsigned long block = 64;
constexpr auto one_second = static_cast<size_t>(example::sample_rate);
constexpr const char* usage =
    "ingot-effect      plays the default audio input through an overdrive; use headphones\n"
    "  --pipe          filters raw samples (mono, 32-bit float, 48 kHz) from standard input to standard output\n"
    "  --knob A[,B...] plays the network that has a drive knob, from 0 to 1, and turns it to the next value each "
    "second\n"
    "  --swap FILE     after a second, fades to other weights, of the network with the knob or without\n";

using example::Pedal;
using Processor = std::unique_ptr<ingot::Processor>;

/// What the flags ask to be done to the pedal while it plays.
struct Script {
  std::vector<float> knob;
  Processor next;

  [[nodiscard]] size_t seconds() const { return std::max<size_t>(knob.size(), next ? 2 : 0); }

  ingot::Result<> act(size_t second, Pedal& pedal) {
    if (second < knob.size()) pedal.knob = knob[second];
    if (second == 1 && next) return pedal.switcher.offer(std::move(next));
    return {};
  }
};

ingot::Result<> check(PaError status, std::string_view step) {
  if (status != paNoError) return ingot::fail("cannot ", step, ": ", Pa_GetErrorText(status));
  return {};
}

ingot::Result<> play_until_enter(Pedal& pedal, Script& script) {
  if (Pa_GetDefaultInputDevice() == paNoDevice) return ingot::fail("there is no audio input device; --pipe needs none");
  if (Pa_GetDefaultOutputDevice() == paNoDevice)
    return ingot::fail("there is no audio output device; --pipe needs none");
  PaStream* audio = nullptr;
  INGOT_CHECK(
      check(Pa_OpenDefaultStream(&audio, 1, 1, paFloat32, example::sample_rate, block, example::process, &pedal),
            "open the default audio devices for 48 kHz mono"));
  INGOT_CHECK(check(Pa_StartStream(audio), "start the audio devices"));
  for (size_t second = 0; second < script.seconds(); ++second) {
    if (second != 0) Pa_Sleep(1000);
    INGOT_CHECK(script.act(second, pedal));
  }
  std::puts("Playing. Enter stops.");
  std::getchar();
  return {};
}

ingot::Result<> play(Pedal& pedal, Script& script) {
  INGOT_CHECK(check(Pa_Initialize(), "start PortAudio"));
  const ingot::Result<> played = play_until_enter(pedal, script);
  Pa_Terminate();  // Closes the devices, so that no callback outlives the pedal.
  return played;
}

/// Calls the callback as a device would, and says how long it took.
ingot::Result<> filter(Pedal& pedal, Script& script) {
#ifdef _WIN32
  for (std::FILE* file : {stdin, stdout}) _setmode(_fileno(file), _O_BINARY);
#endif
  std::vector<float> samples(64 * block);
  std::chrono::duration<double, std::nano> spent{};
  size_t total = 0;
  while (std::feof(stdin) == 0) {
    const size_t bytes = std::fread(samples.data(), 1, samples.size() * sizeof(float), stdin);
    if (std::ferror(stdin) != 0) return ingot::fail("standard input cannot be read");
    if (bytes % sizeof(float) != 0) return ingot::fail("standard input ends inside a 32-bit sample");
    const size_t count = bytes / sizeof(float);
    const auto start = std::chrono::steady_clock::now();
    for (size_t at = 0; at < count; at += block) {
      if ((total + at) % one_second == 0) INGOT_CHECK(script.act((total + at) / one_second, pedal));
      example::process(&samples[at], &samples[at], std::min<size_t>(block, count - at), nullptr, 0, &pedal);
    }
    spent += std::chrono::steady_clock::now() - start;
    total += count;
    if (std::fwrite(samples.data(), 1, bytes, stdout) != bytes || std::fflush(stdout) != 0) {
      return ingot::fail("standard output cannot be written");
    }
  }
  if (total > 0) std::fprintf(stderr, "%.1f ns a sample\n", spent.count() / static_cast<double>(total));
  return {};
}

ingot::Result<Processor> processor_of(const auto& source) {
  INGOT_TRY(auto model, ingot::load_any<example::Overdrive, example::Adjustable>(source));
  return ingot::make_processor(std::move(model), {.max_frames = block});
}

ingot::Result<std::vector<float>> knob_values(const char* list) {
  std::vector<float> values;
  for (const char* rest = list; rest != nullptr;) {
    char* end = nullptr;
    const float value = std::strtof(rest, &end);
    if (end == rest || (*end != ',' && *end != '\0') || !ingot::is_finite(value) || value < 0 || value > 1) {
      return ingot::fail("--knob takes numbers from 0 to 1, parted by commas, and not '", list, "'");
    }
    values.push_back(value);
    rest = *end == ',' ? end + 1 : nullptr;
  }
  return values;
}

ingot::Result<> run(bool piped, const char* knob, const char* swap) {
  Script script;
  INGOT_TRY(script.knob, knob_values(knob));
  if (swap != nullptr) {
    INGOT_TRY(script.next, processor_of(ingot::Path(swap)));
  }
  INGOT_TRY(Processor first, processor_of(knob == nullptr ? overdrive_bytes() : adjustable_bytes()));
  Pedal pedal{ingot::Switcher(std::move(first))};
  return piped ? filter(pedal, script) : play(pedal, script);
}

}  // namespace

int main(int argc, char** argv) {
  bool piped = false;
  const char* knob = nullptr;
  const char* swap = nullptr;
  for (int at = 1; at < argc; ++at) {
    const std::string_view flag = argv[at];
    if (flag == "--pipe") {
      piped = true;
    } else if (flag == "--knob" && at + 1 < argc) {
      knob = argv[++at];
    } else if (flag == "--swap" && at + 1 < argc) {
      swap = argv[++at];
    } else {
      const bool asked = flag == "--help" || flag == "-h";
      std::fputs(usage, asked ? stdout : stderr);
      return asked ? 0 : 1;
    }
  }
  const ingot::Result<> result = run(piped, knob, swap);
  if (!result) std::fprintf(stderr, "ingot-effect: %s\n", result.error().message.c_str());
  return result ? 0 : 1;
}
