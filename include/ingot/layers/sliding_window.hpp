#pragma once

#include <algorithm>

#include <ingot/layers/context.hpp>
#include <ingot/tensor/tensor.hpp>

namespace ingot::inline INGOT_ABI {

struct WindowConfig {
  size_t channels = 0;
  size_t span = 1;  ///< The frames that one output covers.
  size_t stride = 1;
  size_t pad_before = 0;  ///< Zeros before the first frame of a stream.
  size_t pad_after = 0;   ///< Zeros after its last.
};

/// The state of any layer that slides a window over time: the input that later windows still need.
template <WindowConfig Config>
class SlidingWindow {
 public:
  /// Contiguous frames that hold `count` whole windows; window `i` starts at frame `i * stride`.
  struct Windows {
    Frames<Config.channels> frames;
    size_t count;
  };

  /// Appends `x` to the stream, and returns, in scratch, the windows that it completes.
  Windows push(Frames<Config.channels, const float> x, Context context) noexcept {
    if (context.dry) held_ = capacity;
    const size_t skipped = std::min(skip_, x.extent(0));
    const size_t real = held_ + x.extent(0) - skipped;
    const size_t total = real + (context.last ? Config.pad_after - std::min(Config.pad_after, skip_ - skipped) : 0);
    const auto frames = context.frames<Config.channels>(total);
    copy(history_.view().rows({0, held_}), frames.rows({0, held_}));
    copy(x.rows({skipped, x.extent(0)}), frames.rows({held_, real}));
    fill(frames.rows({real, total}), 0);

    const size_t count = total < Config.span ? 0 : (total - Config.span) / Config.stride + 1;
    const size_t consumed = std::min(total, count * Config.stride);
    skip_ += count * Config.stride - consumed - skipped;
    held_ = total - consumed;
    copy(frames.rows({consumed, total}), history_.view().rows({0, held_}));
    return {frames, count};
  }

 private:
  static constexpr size_t capacity = std::max(Config.span - 1, Config.pad_before);

  Tensor<float, capacity, Config.channels> history_;
  size_t held_ = Config.pad_before;
  size_t skip_ = 0;  ///< Frames still to come that lie between two windows, if the stride exceeds the span.
};

}  // namespace ingot::inline INGOT_ABI
