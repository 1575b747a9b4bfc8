#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <ingot/audio/processor.hpp>
#include <ingot/simd/denormals.hpp>

namespace ingot::inline INGOT_ABI {

/// Plays a `Processor`, and crossfades to another whenever one is offered.
///
/// The audio thread calls `process` and `reset`, which never wait, allocate or free. One other thread at a time calls
/// `offer` and `collect`, and any may call `latency`. Stop the audio before destroying it.
class Switcher {
 public:
  explicit Switcher(std::unique_ptr<Processor> first, size_t fade_frames = 1024)
      : playing_(std::move(first)),
        fade_frames_(std::max<size_t>(fade_frames, 1)),
        latency_(playing_->latency()),
        spare_(playing_->channels()),
        old_buffers_(spare_.size()),
        new_buffers_(spare_.size()) {}
  Switcher(const Switcher&) = delete;
  Switcher& operator=(const Switcher&) = delete;
  ~Switcher() {
    delete offered_.load();
    collect();
  }

  /// `next` takes over after any fade that is under way, unless a later offer replaces it first.
  Result<> offer(std::unique_ptr<Processor> next) {
    if (next == nullptr) return fail("no processor was offered");
    if (next->channels() != spare_.size()) {
      return fail("the new processor has ", next->channels(), " channels, but the audio has ", spare_.size());
    }
    delete offered_.exchange(next.release());
    // Only the fade under way and the one just offered can end after this, so neither waits for a free slot.
    collect();
    return {};
  }

  /// Frees the processors that have faded out. Without it, up to two stay until the next offer.
  void collect() noexcept {
    for (Slot& slot : retired_) delete slot.exchange(nullptr);
  }

  /// That of the processor which is playing. It changes when a fade ends.
  [[nodiscard]] size_t latency() const noexcept { return latency_.load(); }

  /// As `Processor::process`.
  void process(std::span<float* const> buffers, size_t frames, std::span<const float> knobs = {}) noexcept {
    INGOT_ASSERT(buffers.size() == spare_.size(), "a switcher needs a buffer for each channel of its processors");
    accept_offer();
    if (rising_ == nullptr) return playing_->process(buffers, frames, knobs);
    for (size_t at = 0; at < frames; at += piece) {
      const size_t count = std::min(piece, frames - at);
      for (size_t channel = 0; channel < buffers.size(); ++channel) {
        old_buffers_[channel] = buffers[channel] + at;
        new_buffers_[channel] = spare_[channel].data();
        std::copy_n(old_buffers_[channel], count, new_buffers_[channel]);
      }
      playing_->process(old_buffers_, count, knobs);
      rising_->process(new_buffers_, count, knobs);
      crossfade(count);
    }
    if (risen_frames_ >= rising_->latency() + fade_frames_) end_fade();
  }

  /// Also ends a fade at once.
  void reset() noexcept {
    if (rising_ != nullptr) end_fade();
    playing_->reset();
  }

 private:
  using Slot = std::atomic<Processor*>;  // Owns what it points to.
  static_assert(Slot::is_always_lock_free && std::atomic<size_t>::is_always_lock_free);
  static constexpr size_t piece = 256;

  // Only the audio thread fills these, so one that it finds free stays free.
  [[nodiscard]] Slot* free_slot() noexcept {
    for (Slot& slot : retired_) {
      if (slot.load() == nullptr) return &slot;
    }
    return nullptr;
  }

  void accept_offer() noexcept {
    if (rising_ != nullptr || offered_.load() == nullptr || free_slot() == nullptr) return;
    rising_.reset(offered_.exchange(nullptr));
    risen_frames_ = 0;
  }

  // The fade waits out the new latency: the signal then starts abruptly, and must not be heard to.
  void crossfade(size_t count) noexcept {
    const FlushDenormals flush;
    const size_t start = rising_->latency();
    for (size_t at = 0; at < count; ++at) {
      const size_t faded = std::clamp(++risen_frames_, start, start + fade_frames_) - start;
      const float share = static_cast<float>(faded) / static_cast<float>(fade_frames_);
      for (size_t channel = 0; channel < spare_.size(); ++channel) {
        float& sample = old_buffers_[channel][at];
        sample = (1 - share) * sample + share * new_buffers_[channel][at];
      }
    }
  }

  void end_fade() noexcept {
    free_slot()->store(playing_.release());
    playing_ = std::move(rising_);
    latency_.store(playing_->latency());
  }

  std::unique_ptr<Processor> playing_;
  std::unique_ptr<Processor> rising_;
  size_t fade_frames_;
  size_t risen_frames_ = 0;
  std::atomic<size_t> latency_;
  Slot offered_{nullptr};
  std::array<Slot, 2> retired_{};
  std::vector<std::array<float, piece>> spare_;  // The rising processor's copy of each channel.
  std::vector<float*> old_buffers_;
  std::vector<float*> new_buffers_;
};

}  // namespace ingot::inline INGOT_ABI
