#pragma once

#include <chrono>
#include <string_view>

#include <ingot/text/pieces.hpp>
#include <ingot/text/transcript.hpp>

namespace ingot::inline INGOT_ABI {

/// Gives the ids that a recogniser emits their text and times.
class Speller {
 public:
  struct State {
    Pieces::State text;
    std::chrono::milliseconds end{};  ///< Of the last token with text.
  };

  Speller(const StringList& pieces, std::chrono::milliseconds frame_duration)
      : pieces_(pieces), frame_duration_(frame_duration) {}

  Token operator()(size_t id, Range frames, State& state) const noexcept {
    Token token{.id = id,
                .text = pieces_.text(id, state.text),
                .piece = pieces_[id],
                .language = pieces_.language(id),
                .frame = frames.begin,
                .start = frame_duration_ * frames.begin,
                .end = frame_duration_ * frames.end};
    // A full stop is emitted well into the pause that it marks.
    if (is_punctuation(token.text)) token.start = token.end = state.end;
    if (!token.text.empty()) state.end = token.end;
    return token;
  }

 private:
  static bool is_punctuation(std::string_view text) noexcept {
    return text.size() == 1 && std::string_view(".,:;!?").find(text) != std::string_view::npos;
  }

  Pieces pieces_;
  std::chrono::milliseconds frame_duration_;
};

}  // namespace ingot::inline INGOT_ABI
