#pragma once

#include <algorithm>
#include <chrono>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <ingot/text/transcript.hpp>
#include <ingot/text/utf8.hpp>

namespace ingot::inline INGOT_ABI {

/// One subtitle.
struct Cue {
  std::string text;  ///< One line, or two with a '\n' between them.
  std::chrono::milliseconds start{};
  std::chrono::milliseconds end{};
};

struct CueOptions {
  size_t line_length = 42;               ///< In code points.
  std::chrono::milliseconds pause{800};  ///< So long a gap between two words ends a cue.
  std::chrono::milliseconds longest{6000};
};

namespace detail {

/// A word that is longer than a line, as in a script without spaces, becomes several that share its time.
inline std::vector<Word> cut_to_lines(std::span<const Word> words, size_t line_length) {
  std::vector<Word> parts;
  for (const Word& word : words) {
    const auto time_at = [&](size_t byte) {
      return word.start + (word.end - word.start) * static_cast<std::ptrdiff_t>(byte) / std::ssize(word.text);
    };
    for (size_t begin = 0, end = 0; begin < word.text.size(); begin = end) {
      for (size_t count = 0; count < line_length && end < word.text.size(); ++count) {
        end += first_character(std::string_view(word.text).substr(end)).size;
      }
      parts.push_back({word.text.substr(begin, end - begin), time_at(begin), time_at(end)});
    }
  }
  return parts;
}

/// The text if it fits one line, or else the two most even lines; empty if two cannot hold it.
inline std::string in_two_lines(std::string text, size_t line_length) {
  const size_t length = character_count(text);
  if (length <= line_length) return text;
  std::pair best{line_length + 1, size_t{0}};
  for (size_t space = text.find(' '); space != std::string::npos; space = text.find(' ', space + 1)) {
    const size_t before = character_count(std::string_view(text).substr(0, space));
    best = std::min(best, {std::max(before, length - before - 1), space});
  }
  if (best.first > line_length) return {};
  text[best.second] = '\n';
  return text;
}

}  // namespace detail

/// Joins words into cues, which end with a sentence, at a pause, or when two lines are full. They never overlap.
inline std::vector<Cue> cues_of(std::span<const Word> words, const CueOptions& options = {}) {
  constexpr std::chrono::milliseconds shortest{80};
  const size_t line_length = std::max<size_t>(options.line_length, 1);
  const auto continues = [&](const Cue& cue, const Word& word) {
    if (detail::in_two_lines(cue.text + " " + word.text, line_length).empty()) return false;
    const bool ends_sentence = std::string_view(".?!").find(cue.text.back()) != std::string_view::npos;
    const bool shares_frame = word.start < cue.end;
    return shares_frame ||
           !(ends_sentence || word.end - cue.start > options.longest || word.start - cue.end >= options.pause);
  };
  std::vector<Cue> cues;
  for (const Word& word : detail::cut_to_lines(words, line_length)) {
    if (!cues.empty() && continues(cues.back(), word)) {
      cues.back().text += " " + word.text;
    } else {
      cues.push_back({word.text, cues.empty() ? word.start : std::max(word.start, cues.back().end)});
    }
    cues.back().end = std::max(word.end, cues.back().start + shortest);
  }
  for (Cue& cue : cues) cue.text = detail::in_two_lines(cue.text, line_length);
  return cues;
}

}  // namespace ingot::inline INGOT_ABI
