#pragma once

#include <chrono>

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
    if (token.is_punctuation()) token.start = token.end = state.end;
    if (!token.text.empty()) state.end = token.end;
    return token;
  }

  [[nodiscard]] Token end_of_utterance(size_t frame) const noexcept {
    return {.frame = frame, .start = frame_duration_ * frame, .end = frame_duration_ * frame, .ends_utterance = true};
  }

  [[nodiscard]] const Pieces& pieces() const noexcept { return pieces_; }

 private:
  Pieces pieces_;
  std::chrono::milliseconds frame_duration_;
};

}  // namespace ingot::inline INGOT_ABI
