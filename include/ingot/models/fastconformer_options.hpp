#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <string_view>

#include <ingot/core/executor.hpp>
#include <ingot/models/fastconformer_table.hpp>
#include <ingot/text/phrases.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

/// The options of a `Stream` of speech.
struct SpeechOptions {
  /// The audio that a streaming model hears at a time; longer is more accurate and cheaper. 0 is the model's default.
  std::chrono::milliseconds latency{};
  /// Such as "de-DE" or "de", for a model with a language prompt. None is the model's default, which is to detect it.
  std::string_view language{};
  /// What `finish` appends for a streaming model, which may need it to emit the last word of a clip that is cut close.
  std::chrono::milliseconds trailing_silence{};
  /// After so long without a word comes a token with `ends_utterance`. It resets nothing. With 0 none does.
  std::chrono::milliseconds pause{};
  /// Names and jargon to favour, from the model's `phrases`. They must outlive the stream.
  const Phrases* phrases = nullptr;
  /// The most samples in one pass over the weights. The default, 4.48 s, suits files; fewer take less memory.
  size_t max_frames = 71680;
  Executor executor{};
};

namespace fastconformer {

inline constexpr std::chrono::milliseconds frame_duration{80};
inline constexpr std::chrono::milliseconds most_trailing_silence{5000};

inline Habits habits_of(const Weights& weights, const Config& config) {
  Habits habits;
  Habits::for_each(habits, config, [&]<class Value>(std::string_view name, Value& value, std::uint64_t most) {
    const double stated = weights.setting(name, static_cast<double>(value));
    if (stated >= 0 && stated <= static_cast<double>(most)) {
      value = static_cast<Value>(stated);
    } else {
      weights.refuse(fail("the setting ", name, " must lie between 0 and ", most));
    }
  });
  // A table that was built from a `Config` alone says nothing of chunks.
  if (habits.default_chunk == 0) habits.default_chunk = config.largest_chunk;
  if (config.streaming()) habits.chunks |= size_t{1} << (habits.default_chunk - 1);
  return habits;
}

/// The frames in a chunk of this latency; 0 for an offline model.
inline Result<size_t> chunk_of(std::chrono::milliseconds latency, const Habits& habits) {
  if (latency.count() == 0) return habits.default_chunk;
  if (habits.chunks == 0) return fail("this model is offline, and has no latency to choose");
  std::string known;
  for (size_t chunk = 1; chunk <= Habits::most_chunk_frames; ++chunk) {
    if ((habits.chunks >> (chunk - 1) & 1U) == 0) continue;
    if (latency == frame_duration * chunk) return chunk;
    known += join(known.empty() ? "" : ", ", (frame_duration * chunk).count());
  }
  return fail("the model has no latency of ", latency.count(), " ms; it has ", known);
}

/// Whether two language tags are equal but for case, and for '_' in place of '-'.
inline bool is_same_language(std::string_view one, std::string_view other) noexcept {
  const auto folded = [](char letter) -> int {
    if (letter == '_') return '-';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
  };
  return std::ranges::equal(one, other, {}, folded, folded);
}

/// The prompt of a language. `languages` has the names of each prompt, parted by spaces.
inline Result<size_t> prompt_of(std::string_view language, const StringList& languages, const Habits& habits) {
  if (language.empty()) return habits.default_prompt;
  std::string known;
  for (size_t prompt = 0; prompt < languages.size(); ++prompt) {
    for (std::string_view names = languages[prompt]; !names.empty();) {
      const std::string_view name = names.substr(0, names.find(' '));
      if (is_same_language(name, language)) return prompt;
      known += join(known.empty() ? "" : ", ", name);
      names.remove_prefix(std::min(name.size() + 1, names.size()));
    }
  }
  if (is_same_language(language, "auto")) return habits.default_prompt;
  if (known.empty()) return fail("this model cannot be told a language: it has no prompt for one");
  return fail("the model knows no language '", language, "'; it knows ", known);
}

inline Result<> check_silence(std::chrono::milliseconds silence, const Config& config) {
  if (silence.count() != 0 && !config.streaming()) return fail("this model is offline, and needs no trailing silence");
  if (silence.count() >= 0 && silence <= most_trailing_silence) return {};
  return fail("trailing silence is ", silence.count(), " ms, and must be from 0 to ", most_trailing_silence.count());
}

/// The frames of a pause, rounded up.
inline Result<size_t> frames_of_pause(std::chrono::milliseconds pause) {
  if (pause.count() < 0) return fail("the pause is ", pause.count(), " ms, and must not be negative");
  return divide_up(static_cast<size_t>(pause.count()), static_cast<size_t>(frame_duration.count()));
}

}  // namespace fastconformer

}  // namespace ingot::inline INGOT_ABI
