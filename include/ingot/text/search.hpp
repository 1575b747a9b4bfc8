#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include <ingot/kernels/argmax.hpp>
#include <ingot/kernels/softmax.hpp>
#include <ingot/text/phrases.hpp>

namespace ingot::inline INGOT_ABI {

/// A token that a recogniser has decided on.
struct Emission {
  size_t id = 0;
  Range frames{};
  float confidence = 0;
};

/// What a decoder makes of one frame, after the tokens so far.
struct Verdict {
  VectorView<const float> scores{};   ///< Of each token. The last is the blank.
  size_t length = 1;                  ///< The frames that a token lasts.
  size_t stride = 1;                  ///< The frames that it moves on by. A blank moves by one at least.
  size_t repeat = scores.size() - 1;  ///< CTC's last token, which emits nothing more.

  [[nodiscard]] size_t blank() const noexcept { return scores.size() - 1; }
  [[nodiscard]] bool emits(size_t id) const noexcept { return id != blank() && id != repeat; }
};

/// Greedy decoding, which may favour `Phrases`. `Memory` is what a decoder keeps of its choices, by `take(id)`.
///
/// A free path takes the best token at each step. Where a token that begins or continues a phrase comes close, a rival
/// branches off, on trial: it may only spell that phrase. If it gets to the end of it, and of the word, it is free and
/// earns the phrase's worth, with which it may beat the path that it left. Tokens wait until all paths agree on them,
/// so no part of a phrase that failed is ever delivered.
template <class Memory>
class Search {
 public:
  /// More paths find more phrases, and each costs a step of the decoder.
  Search(const Phrases* phrases, size_t symbols_per_frame, size_t most_paths)
      : phrases_(phrases),
        symbols_per_frame_(std::max<size_t>(symbols_per_frame, 1)),
        paths_(phrases == nullptr ? 1 : most_paths) {}

  /// Starts a new text at this frame.
  void reset(size_t frame = 0) noexcept {
    count_ = 1;
    paths_[0].memory.reset();
    paths_[0].course = {.frame = frame};
  }

  [[nodiscard]] size_t most_paths() const noexcept { return paths_.size(); }

  /// The room that a call needs for so many frames.
  [[nodiscard]] size_t most_emissions(size_t frames) const noexcept {
    return frames * symbols_per_frame_ + (phrases_ == nullptr ? 0 : most_held);
  }

  /// Decodes the next frames, by `judge(index among them, memory)`, which gives a `Verdict`, and is never asked about
  /// an earlier frame again. Returns the part of `room` with the tokens that became final. How frames are split among
  /// calls changes none.
  std::span<Emission> operator()(Range frames, auto&& judge, std::span<Emission> room) noexcept {
    size_t size = 0;
    for (;;) {
      // The leader goes last, or what it earns at this frame would end rivals that were about to earn more.
      const auto turn = [](const Path& path) { return std::pair(path.course.frame, !path.course.on_trial); };
      Path& path = *std::ranges::min_element(paths(), {}, turn);
      if (path.course.frame >= frames.end) return room.first(size);
      advance(path, judge(path.course.frame - frames.begin, path.memory));
      if (count_ > 1) prune();
      size += deliver(room.subspan(size));
    }
  }

  /// Ends the text, and gives the tokens that were waiting.
  std::span<Emission> finish(std::span<Emission> room) noexcept {
    if (count_ > 1) {
      for (Path& path : paths()) end_word(path.course);
      keep_only_leader();
    }
    return room.first(deliver(room));
  }

  /// That of the first token which is held back, or the largest number.
  [[nodiscard]] size_t first_waiting_frame() const noexcept {
    size_t frame = std::numeric_limits<size_t>::max();
    for (size_t index = 0; index < count_; ++index) {
      const Course& course = paths_[index].course;
      if (course.held_count != 0) frame = std::min(frame, course.held[0].frames.begin);
    }
    return frame;
  }

 private:
  static constexpr size_t most_held = 64;  ///< When so many tokens wait, all trials fail.
  static constexpr size_t patience = 5;    ///< So many frames without a token end a word, and any trial.
  static constexpr float lost = std::numeric_limits<float>::lowest();

  struct Course {
    size_t frame = 0;
    size_t symbols = 0;  ///< Emitted at that frame.
    size_t choice = 0;   ///< The last one, which may be a blank.
    size_t spoke_at = 0;
    float score = 0;  ///< The log-probability of its choices, and the worth of its phrases.
    bool on_trial = false;
    Phrases::Match match{};
    size_t held_count = 0;
    std::array<Emission, most_held> held{};
  };

  struct Path {
    Memory memory;
    Course course;
  };

  /// One step's choices.
  struct Step : Verdict {
    size_t best = argmax(scores);
    float normalizer = 0;

    [[nodiscard]] float log_probability(size_t id) const noexcept { return scores[id] - normalizer; }
  };

  std::span<Path> paths() noexcept { return {paths_.data(), count_}; }

  void advance(Path& path, const Verdict& verdict) noexcept {
    Step step{verdict};
    if (phrases_ != nullptr || step.emits(step.best)) step.normalizer = log_sum_exp(step.scores);
    if (phrases_ == nullptr) return take(path, step.best, step);
    branch_off(path, step);
    Course& course = path.course;
    const size_t id = course.on_trial ? step.blank() : step.best;
    if (step.emits(id)) follow_freely(course, id);
    take(path, id, step);
    if (course.frame > course.spoke_at + patience) end_word(course);
  }

  void branch_off(const Path& path, const Step& step) noexcept {
    const Course& course = path.course;
    const float bar = promise(leader().course);
    const auto rival = [&](size_t id, float hope) -> Course* {
      const float promised = course.score + step.log_probability(id) + hope;
      Path* const slot = promised > bar ? slot_for(promised, path) : nullptr;
      if (slot == nullptr) return nullptr;
      *slot = path;
      take(*slot, id, step);
      return &slot->course;
    };
    // No phrase begins where the model hears nothing.
    const bool may_begin = !course.on_trial && step.emits(step.best);
    phrases_->for_each_arc(course.match, may_begin, [&](size_t id, Phrases::Place next) {
      if (!step.emits(id) || (id == step.best && !course.on_trial)) return;
      if (Course* const made = rival(id, phrases_->hope(next))) {
        made->on_trial = true;
        made->match = {next};
      }
    });
    if (!course.on_trial) return;
    if (step.repeat != step.blank()) rival(step.repeat, phrases_->hope(course.match[0]));
    if (const float worth = phrases_->worth(course.match); worth > 0 && step.emits(step.best)) {
      const size_t id = phrases_->best_after_word(step.scores.flat());
      if (Course* const made = rival(id, worth)) follow_freely(*made, id);
    }
  }

  /// A place for a new path, at the cost of a less promising one on trial if need be.
  Path* slot_for(float promised, const Path& parent) noexcept {
    if (count_ < paths_.size()) return &paths_[count_++];
    Path* worst = nullptr;
    for (Path& path : paths()) {
      if (!path.course.on_trial || &path == &parent || promise(path.course) >= promised) continue;
      promised = promise(path.course);
      worst = &path;
    }
    return worst;
  }

  void take(Path& path, size_t id, const Step& step) const noexcept {
    Course& course = path.course;
    path.memory.take(id);
    course.choice = id;
    course.score += step.log_probability(id);
    if (step.emits(id)) {
      course.held[course.held_count++] = {
          id, {course.frame, course.frame + step.length}, std::exp(step.log_probability(id))};
      course.spoke_at = course.frame + step.stride;
      if (step.stride == 0 && ++course.symbols < symbols_per_frame_) return;
    }
    course.frame += std::max<size_t>(step.stride, 1);
    course.symbols = 0;
  }

  void follow_freely(Course& course, size_t id) const noexcept {
    if (phrases_->follows_word(id)) reward(course);
    course.match = phrases_->after(id, course.match);
  }

  void reward(Course& course) const noexcept {
    course.score += phrases_->worth(course.match);
    course.on_trial = false;
  }

  void end_word(Course& course) const noexcept {
    if (course.on_trial && phrases_->worth(course.match) == 0) {
      course.score = lost;
    } else {
      reward(course);
      course.match = {};
    }
  }

  /// The score, with what the phrase under way may bring.
  [[nodiscard]] float promise(const Course& course) const noexcept {
    return course.score + (course.on_trial ? phrases_->hope(course.match[0]) : phrases_->worth(course.match));
  }

  /// The best free path. There always is one.
  Path& leader() noexcept {
    return *std::ranges::max_element(
        paths(), {}, [&](const Path& path) { return std::pair(!path.course.on_trial, promise(path.course)); });
  }

  void keep_only_leader() noexcept {
    std::swap(paths_[0], leader());
    count_ = 1;
  }

  void prune() noexcept {
    if (std::ranges::any_of(paths(), [](const Path& path) { return path.course.held_count == most_held; })) {
      return keep_only_leader();
    }
    std::swap(paths_[0], leader());
    for (size_t index = count_; index-- > 1;) {
      if (!survives(paths_[index].course)) std::swap(paths_[index], paths_[--count_]);
    }
  }

  /// Whether a path may yet beat the leader, which is the first.
  bool survives(Course& course) noexcept {
    if (!course.on_trial) {
      // It has lost, unless it is in the middle of a phrase of its own.
      if (course.match[0] == Phrases::root) return false;
      course.on_trial = true;
      course.match = {course.match[0]};
    }
    const auto outdoes = [&](const Path& path) {
      const Course& other = path.course;
      return &other != &course && other.on_trial && other.match == course.match && other.frame == course.frame &&
             other.choice == course.choice && other.score >= course.score;
    };
    return promise(course) > promise(paths_[0].course) && std::ranges::none_of(paths(), outdoes);
  }

  /// Moves the tokens that all paths agree on into `room`, and returns their number.
  size_t deliver(std::span<Emission> room) noexcept {
    Course& first = paths_[0].course;
    size_t agreed = first.held_count;
    for (const Path& path : paths().subspan(1)) {
      const auto held = std::span(path.course.held).first(std::min(agreed, path.course.held_count));
      agreed = std::ranges::mismatch(held, first.held, {}, &Emission::id, &Emission::id).in1 - held.begin();
    }
    std::copy_n(first.held.begin(), agreed, room.begin());
    for (Path& path : paths()) {
      std::shift_left(path.course.held.begin(), path.course.held.begin() + path.course.held_count, agreed);
      path.course.held_count -= agreed;
    }
    // Only differences count, and a sum over hours would lose them.
    if (count_ == 1) first.score = 0;
    return agreed;
  }

  const Phrases* phrases_;
  size_t symbols_per_frame_;
  std::vector<Path> paths_;
  size_t count_ = 1;  ///< The paths that are alive, which come first.
};

}  // namespace ingot::inline INGOT_ABI
