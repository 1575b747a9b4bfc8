#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include <ingot/core/arithmetic.hpp>

namespace ingot::inline INGOT_ABI {

/// A piece of recognised speech. Once delivered it is final. Its views last as long as the model.
struct Token {
  size_t id = 0;
  std::string_view text{};      ///< Joined, these are the transcript. A word starts with its space; a tag has no text.
  std::string_view piece{};     ///< As in the vocabulary, such as "▁the" or "<EOU>".
  std::string_view language{};  ///< Such as "en-US", if this is the tag of a detected language.
  size_t frame = 0;             ///< The encoder frame that emitted it.
  std::chrono::milliseconds start{};  ///< From the start of the stream.
  std::chrono::milliseconds end{};
  float confidence = 1;  ///< The probability that the model gave it, before any boost.
  /// This marks a pause, if the options ask for that. It is no piece of the vocabulary, and has only a frame and times.
  bool ends_utterance = false;

  [[nodiscard]] bool is_punctuation() const noexcept {
    return text.size() == 1 && std::string_view(".,:;!?").find(text) != std::string_view::npos;
  }
  /// Whether it is a word or a part of one.
  [[nodiscard]] bool is_spoken() const noexcept { return !text.empty() && !is_punctuation(); }
};

struct Word {
  std::string text;  ///< With its punctuation.
  std::chrono::milliseconds start{};
  std::chrono::milliseconds end{};
  float confidence = 1;  ///< That of its least likely token, punctuation aside.
};

/// Collects tokens into text and words. It allocates as it grows, so it is not for a real-time thread.
///
///     Transcript transcript;
///     stream.push(samples, transcript);
///     stream.finish(transcript);
struct Transcript {
  std::string text;
  std::vector<Word> words;
  std::vector<size_t> ids;
  std::vector<size_t> frames;  ///< Of each id.
  std::string language;        ///< The one detected last; empty if the model tags none.
  std::vector<std::chrono::milliseconds> utterance_ends;

  void operator()(const Token& token) {
    if (token.ends_utterance) return utterance_ends.push_back(token.end);
    ids.push_back(token.id);
    frames.push_back(token.frame);
    if (!token.language.empty()) language = token.language;
    if (token.text.empty()) return;
    const bool has_space = token.text.starts_with(' ');
    if (has_space || words.empty()) words.push_back({.text = {}, .start = token.start});
    words.back().text += token.text.substr(has_space ? 1 : 0);
    words.back().end = token.end;
    if (token.is_spoken()) words.back().confidence = std::min(words.back().confidence, token.confidence);
    text += token.text;
  }
};

}  // namespace ingot::inline INGOT_ABI
