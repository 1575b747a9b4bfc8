#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <span>
#include <vector>

#include <ingot/core/arithmetic.hpp>

namespace ingot::inline INGOT_ABI {

/// Carries samples from one thread, such as an audio callback, to one other. Neither ever waits, retries or allocates.
class SampleQueue {
 public:
  /// It holds `capacity` samples, rounded up to a power of two.
  explicit SampleQueue(size_t capacity) : ring_(std::bit_ceil(capacity)) {}

  /// For the writer. A block that does not fit is dropped whole, so interleaved channels stay in step.
  bool write(std::span<const float> samples) noexcept {
    const size_t written = written_.load(std::memory_order_relaxed);
    if (samples.size() > capacity() - (written - read_.load(std::memory_order_acquire))) {
      dropped_.store(dropped() + samples.size(), std::memory_order_relaxed);
      return false;
    }
    for (size_t at = 0; at < samples.size(); ++at) slot(written + at) = samples[at];
    written_.store(written + samples.size(), std::memory_order_release);
    return true;
  }

  /// For the reader. Moves the oldest samples into `buffer`, and returns the part that they fill.
  std::span<float> read(std::span<float> buffer) noexcept {
    const size_t begin = read_.load(std::memory_order_relaxed);
    const size_t count = std::min(buffer.size(), written_.load(std::memory_order_acquire) - begin);
    for (size_t at = 0; at < count; ++at) buffer[at] = slot(begin + at);
    read_.store(begin + count, std::memory_order_release);
    return buffer.first(count);
  }

  [[nodiscard]] size_t capacity() const noexcept { return ring_.size(); }

  /// The samples that found no room, so far.
  [[nodiscard]] size_t dropped() const noexcept { return dropped_.load(std::memory_order_relaxed); }

 private:
  static_assert(std::atomic<size_t>::is_always_lock_free);

  float& slot(size_t position) noexcept { return ring_[position & (ring_.size() - 1)]; }

  std::vector<float> ring_;
  std::atomic<size_t> written_ = 0;
  std::atomic<size_t> read_ = 0;
  std::atomic<size_t> dropped_ = 0;
};

}  // namespace ingot::inline INGOT_ABI
