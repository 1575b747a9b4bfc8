// Trained weights and real speech, since pauses decide how much audio a draft covers.

#include <chrono>
#include <cstdlib>
#include <span>
#include <vector>

#include <benchmark/benchmark.h>

#include <ingot/models/dictation.hpp>
#include <ingot/text/subtitles.hpp>

#include "audio_file.hpp"
#include "rate.hpp"

namespace ingot::test {
namespace {

using Parakeet = FastConformer<fastconformer::table<fastconformer::parakeet_tdt_0_6b_v3>>;

/// Two sentences of about 5 s, each followed by 1.5 s of silence.
Result<std::vector<float>> two_utterances() {
  const char* const shared = std::getenv("INGOT_SHARED_DIR");
  const Path folder = Path(shared != nullptr ? shared : "../shared") / "data/speech";
  std::vector<float> all;
  for (const char* name : {"libri-1089-134691-0001.wav", "fleurs-en-004.wav"}) {
    INGOT_TRY(auto file, example::AudioReader::open(folder / name));
    INGOT_TRY(const std::span<const float> samples, file.read());
    all.insert(all.end(), samples.begin(), samples.end());
    all.resize(all.size() + 3 * Parakeet::sample_rate / 2);
  }
  return all;
}

/// In pushes of 20 ms. The arguments are in milliseconds.
void dictate(benchmark::State& state) {
  const auto model = load<Parakeet>(Path(PARAKEET_FILE));
  const auto samples = two_utterances();
  if (!model || !samples) return state.SkipWithMessage(model ? samples.error().message : model.error().message);
  Dictation dictation(*model, {.pause = std::chrono::milliseconds(state.range(0))},
                      std::chrono::milliseconds(state.range(1)));
  const auto receive = [](Token token) { benchmark::DoNotOptimize(token); };
  constexpr size_t push = Parakeet::sample_rate / 50;
  measure(state, "samples", samples->size(), [&] {
    for (size_t at = 0; at + push <= samples->size(); at += push) dictation.push({&(*samples)[at], push}, receive);
    dictation.finish(receive);
  });
}
BENCHMARK(dictate)
    ->ArgNames({"pause", "drafts"})
    ->Args({0, 0})
    ->Args({800, 0})
    ->Args({800, 500})
    ->Unit(benchmark::kMillisecond);

void cues_of_an_hour(benchmark::State& state) {
  constexpr std::chrono::milliseconds length(400);
  std::vector<Word> words(9000);
  for (size_t index = 0; index < words.size(); ++index) words[index] = {"spoken", index * length, (index + 1) * length};
  measure(state, "words", words.size(), [&] { benchmark::DoNotOptimize(cues_of(words)); });
}
BENCHMARK(cues_of_an_hour);

}  // namespace
}  // namespace ingot::test
