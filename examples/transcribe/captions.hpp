#pragma once

// A transcript's words with their times, as subtitles or as a table.

#include <chrono>
#include <cstdint>
#include <string>

#include <fmt/format.h>

#include <ingot/text/subtitles.hpp>

enum class Format : std::uint8_t { text, words, srt, vtt };

inline double in_seconds(std::chrono::milliseconds time) { return std::chrono::duration<double>(time).count(); }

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
    for (const auto& [text, start, end, confidence] : transcript.words) {
      lines += fmt::format("{:.2f}\t{:.2f}\t{}\t{:.2f}\n", in_seconds(start), in_seconds(end), text, confidence);
    }
    return lines;
  }
  const char mark = format == Format::vtt ? '.' : ',';
  std::size_t number = 0;
  for (const auto& [text, start, end] : ingot::cues_of(transcript.words)) {
    lines += fmt::format("{}\n{} --> {}\n{}\n\n", ++number, timestamp(start, mark), timestamp(end, mark),
                         format == Format::vtt ? escaped_for_vtt(text) : text);
  }
  return lines;
}
