#pragma once

#include <algorithm>

#include <ingot/simd/denormals.hpp>
#include <ingot/weights/convert.hpp>

namespace ingot::inline INGOT_ABI {

/// A control that glides to each new value in a straight line, since a jump would be heard.
class Knob {
 public:
  Knob() = default;
  Knob(float value, size_t glide_frames) noexcept : target_(value), glide_frames_(std::max<size_t>(glide_frames, 1)) {}

  /// Ignores an infinity or a NaN.
  void turn(float target) noexcept {
    if (!is_finite(target) || target == target_) return;
    const FlushDenormals flush;
    step_ = (target - value()) / static_cast<float>(glide_frames_);
    target_ = target;
    frames_left_ = glide_frames_;
  }

  /// The value for one more frame.
  float next() noexcept {
    if (frames_left_ != 0) --frames_left_;
    return value();
  }

 private:
  [[nodiscard]] float value() const noexcept { return target_ - step_ * static_cast<float>(frames_left_); }

  float target_ = 0;
  float step_ = 0;
  size_t glide_frames_ = 1;
  size_t frames_left_ = 0;
};

}  // namespace ingot::inline INGOT_ABI
