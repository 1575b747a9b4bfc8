#pragma once

#include <algorithm>
#include <array>

#include <ingot/layers/context.hpp>
#include <ingot/layers/windows.hpp>
#include <ingot/tensor/tensor.hpp>

namespace ingot::inline INGOT_ABI {

namespace detail {

/// Writes the frames that follow the stream's first `earlier` into its ring, as far as they will stay there.
INGOT_NOINLINE inline void write_ring(MatrixView<const float> x, size_t earlier, MatrixView<float> ring) noexcept {
  for (size_t at = x.extent(0) - std::min(x.extent(0), ring.extent(0)); at < x.extent(0);) {
    const size_t row = (earlier + at) % ring.extent(0);
    const size_t run = std::min(x.extent(0) - at, ring.extent(0) - row);
    copy(x.rows({at, at + run}), ring.rows({row, row + run}));
    at += run;
  }
}

void reset_each(auto&... states) noexcept { (states.reset(), ...); }

}  // namespace detail

/// The state of any layer that slides a window over time: the input that later windows still need.
/// A layer calls `push`; or, to read only what it needs, `peek` and afterwards `advance`.
template <WindowConfig Config>
class SlidingWindow {
  static_assert(Config.padding != Padding::circular,
                "a stream cannot begin with its end: use `pad` on a whole sequence");
  using Input = Frames<Config.channels, const float>;

 public:
  /// Contiguous frames that hold `count` whole windows; window `i` starts at frame `i * stride`.
  struct Joined {
    Frames<Config.channels> frames;
    size_t count;
  };

  /// Appends `x` to the stream, and returns, in scratch, the windows that it completes.
  Joined push(Input x, Context context) noexcept {
    const Windows windows = peek(x, context);
    const size_t count = windows.count;
    const auto frames = context.frames<Config.channels>(count == 0 ? 0 : (count - 1) * Config.stride + Config.span);
    constexpr size_t cost_of_a_copy = 16;
    context.parallel_for(frames.extent(0), cost_of_a_copy * Config.channels,
                         [&](Range rows) { windows.read(rows.begin, frames.rows(rows)); });
    advance(x, context);
    return {frames, count};
  }

  /// The windows that `x` would complete, valid until `advance`.
  [[nodiscard]] INGOT_INLINE Windows peek(Input x, Context context) const noexcept {
    const size_t done = config.count(received_, false);
    const size_t count = context.dry ? config.most(x.extent(0), context.last)
                                     : config.count(received_ + x.extent(0), context.last) - done;
    return {&config, ring_.view(), x, received_, done, count};
  }

  /// Where a frame lies, counted from the start of the padding, until `advance`.
  [[nodiscard]] INGOT_INLINE const float* find(size_t index, const Input& x) const noexcept
    requires(Config.padding == Padding::zeros)
  {
    const size_t frame = index - Config.pad_before;  // Wraps around within the left padding.
    if (frame - received_ < x.extent(0)) return x.data() + (frame - received_) * x.stride(0);
    return frame < received_ ? ring_.data() + ring_row(frame) * Config.channels : zeros.data();
  }

  /// Appends `x` to the stream. After its last frames a new stream begins.
  INGOT_INLINE void advance(Input x, Context context) noexcept {
    if (context.dry) return;
    if (x.extent(0) == 1 && Config.history() != 0) {
      std::memcpy(ring_.data() + ring_row(received_) * Config.channels, x.data(), sizeof zeros);
    } else {
      detail::write_ring(x, received_, ring_.view());
    }
    received_ = context.last ? 0 : received_ + x.extent(0);
  }

  void reset() noexcept { received_ = 0; }

 private:
  static constexpr WindowConfig config = Config;
  static constexpr std::array<float, Config.channels> zeros{};

  static constexpr size_t ring_row(size_t frame) noexcept { return frame % std::max<size_t>(Config.history(), 1); }

  Tensor<float, Config.history(), Config.channels> ring_;
  size_t received_ = 0;
};

}  // namespace ingot::inline INGOT_ABI
