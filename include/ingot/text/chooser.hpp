#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include <ingot/text/phrases.hpp>

namespace ingot::inline INGOT_ABI {

/// Decides which token a greedy decoder emits where the model wants one, so phrases add no words to silence.
///
/// A token that wins only by its bonus opens a trial. That fails unless it leads to a whole phrase that the model finds
/// likely enough, and a decoder that can go back then does, which leaves no half of a name in its text.
class Chooser {
 public:
  /// A decoder that cannot go back gets weaker bonuses, and no trials.
  Chooser(const Phrases* phrases, bool can_go_back) : phrases_(phrases), can_go_back_(can_go_back) {}

  void reset() noexcept { *this = Chooser(phrases_, can_go_back_); }

  /// `best` has the highest of the `scores`.
  size_t operator()(std::span<const float> scores, size_t best) noexcept {
    if (phrases_ == nullptr) return best;
    const bool retries = std::exchange(retries_, false);
    const size_t id = retries ? best : phrases_->favourite(scores, best, match_, can_go_back_ ? 1 : 0.5F);
    const Phrases::Match before = std::exchange(match_, phrases_->after(id, match_));
    if (can_go_back_ && id != best && trial_ == Trial::none) {
      trial_ = Trial::open;
      start_ = before;
      cost_ = 0;
    } else if (trial_ == Trial::open && phrases_->letters(match_) <= phrases_->letters(before)) {
      trial_ = Trial::failed;
    }
    cost_ += scores[best] - scores[id];
    if (trial_ == Trial::open && phrases_->is_whole(match_)) {
      trial_ = cost_ <= phrases_->worth(match_) ? Trial::none : Trial::failed;
    }
    return id;
  }

  [[nodiscard]] bool is_on_trial() const noexcept { return trial_ != Trial::none; }

  /// Whether the decoder must now return to just before the token that opened the trial.
  bool goes_back(bool input_ended) noexcept {
    if (trial_ == Trial::none || (trial_ == Trial::open && !input_ended)) return false;
    trial_ = Trial::none;
    match_ = start_;
    retries_ = true;
    return true;
  }

 private:
  enum class Trial : std::uint8_t { none, open, failed };

  const Phrases* phrases_;
  bool can_go_back_;
  Phrases::Match match_{};
  Trial trial_ = Trial::none;
  Phrases::Match start_{};  ///< The match before the trial.
  float cost_ = 0;          ///< By how much the trial's tokens fell short of the best ones.
  bool retries_ = false;    ///< The next token is that which opened a failed trial.
};

}  // namespace ingot::inline INGOT_ABI
