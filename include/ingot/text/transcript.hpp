#pragma once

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
};

struct Word {
  std::string text;  ///< With its punctuation.
  std::chrono::milliseconds start{};
  std::chrono::milliseconds end{};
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

  void operator()(const Token& token) {
    ids.push_back(token.id);
    frames.push_back(token.frame);
    if (!token.language.empty()) language = token.language;
    if (token.text.empty()) return;
    const bool has_space = token.text.starts_with(' ');
    if (has_space || words.empty()) words.push_back({.text = {}, .start = token.start});
    words.back().text += token.text.substr(has_space ? 1 : 0);
    words.back().end = token.end;
    text += token.text;
  }
};

}  // namespace ingot::inline INGOT_ABI
