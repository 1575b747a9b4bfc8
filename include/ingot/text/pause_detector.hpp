#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include <ingot/text/transcript.hpp>

namespace ingot::inline INGOT_ABI {

/// Finds where utterances end: once after each, when a number of frames have passed without a word.
class PauseDetector {
 public:
  /// With 0 frames it finds none.
  explicit PauseDetector(size_t frames) : frames_(frames) {}

  [[nodiscard]] size_t frames() const noexcept { return frames_; }
  void reset() noexcept { due_.reset(); }

  /// Notes a token that lasts until frame `end`. Punctuation comes late, and does not prolong an utterance.
  void hear(const Token& token, size_t end) noexcept {
    if (frames_ != 0 && token.is_spoken()) due_ = end + frames_;
  }

  /// The frame at which the utterance ended, if it has by `now`, or if it is `forced` to.
  std::optional<size_t> end_by(size_t now, bool forced = false) noexcept {
    if (!due_ || (now < *due_ && !forced)) return std::nullopt;
    return std::min(now, *std::exchange(due_, std::nullopt));
  }

 private:
  size_t frames_;
  std::optional<size_t> due_;
};

}  // namespace ingot::inline INGOT_ABI
