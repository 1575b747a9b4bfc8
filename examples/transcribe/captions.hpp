#pragma once

// A transcript's words with their times, as subtitles or as a table.

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <ingot/text/transcript.hpp>

enum class Format : std::uint8_t { text, words, srt, vtt };

inline double in_seconds(std::chrono::milliseconds time) { return std::chrono::duration<double>(time).count(); }

/// Joins words into cues, which end with a sentence, at a pause, or when they are too long to read at a glance.
inline std::vector<ingot::Word> cues_of(std::span<const ingot::Word> words) {
  constexpr std::size_t most_bytes = 64;
  constexpr std::chrono::milliseconds longest{6000};
  constexpr std::chrono::milliseconds pause{800};
  constexpr std::chrono::milliseconds shortest{80};
  std::vector<ingot::Word> cues;
  const auto continues = [&](const ingot::Word& cue, const ingot::Word& word) {
    const bool ends_sentence = std::string_view(".?!").find(cue.text.back()) != std::string_view::npos;
    const bool is_full = cue.text.size() + word.text.size() >= most_bytes || word.end - cue.start > longest;
    // Several words can share a frame, and cues must not overlap.
    return word.start < cue.end || !(ends_sentence || is_full || word.start - cue.end >= pause);
  };
  for (const ingot::Word& word : words) {
    if (!cues.empty() && continues(cues.back(), word)) {
      cues.back().text += " " + word.text;
    } else {
      cues.push_back(word);
    }
    cues.back().end = std::max(word.end, cues.back().start + shortest);
  }
  return cues;
}

inline std::string timestamp(std::chrono::milliseconds time, char decimal_mark) {
  const std::chrono::hh_mm_ss parts(time);
  return fmt::format("{:02}:{:02}:{:02}{}{:03}", parts.hours().count(), parts.minutes().count(),
                     parts.seconds().count(), decimal_mark, parts.subseconds().count());
}

/// WebVTT's text is markup.
inline std::string escaped_for_vtt(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    const bool is_markup = character == '&' || character == '<' || character == '>';
    escaped += is_markup ? fmt::format("&#{};", static_cast<int>(character)) : std::string(1, character);
  }
  return escaped;
}

inline std::string formatted(const ingot::Transcript& transcript, Format format) {
  if (format == Format::text) return transcript.text + "\n";
  std::string lines = format == Format::vtt ? "WEBVTT\n\n" : "";
  if (format == Format::words) {
    for (const auto& [text, start, end] : transcript.words) {
      lines += fmt::format("{:.2f}\t{:.2f}\t{}\n", in_seconds(start), in_seconds(end), text);
    }
    return lines;
  }
  const char mark = format == Format::vtt ? '.' : ',';
  std::size_t number = 0;
  for (const auto& [text, start, end] : cues_of(transcript.words)) {
    lines += fmt::format("{}\n{} --> {}\n{}\n\n", ++number, timestamp(start, mark), timestamp(end, mark),
                         format == Format::vtt ? escaped_for_vtt(text) : text);
  }
  return lines;
}
