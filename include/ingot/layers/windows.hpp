#pragma once

#include <algorithm>
#include <concepts>

#include <ingot/kernels/pad.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

struct WindowConfig {
  size_t channels = 0;
  size_t span = 1;  ///< The frames that one output covers.
  size_t stride = 1;
  size_t pad_before = 0;  ///< Frames of padding before the first frame of a stream.
  size_t pad_after = 0;   ///< And after its last.
  Padding padding = Padding::zeros;

  /// The newest frames that a later window may need.
  [[nodiscard]] constexpr size_t history() const noexcept {
    return padding == Padding::zeros ? span - 1 : std::max({span - 1, pad_before, pad_after + 1});
  }

  /// The windows that a stream's first `frames` complete.
  [[nodiscard]] constexpr size_t count(size_t frames, bool last) const noexcept {
    const size_t padded = pad_before + frames + (last ? pad_after : 0);
    if (frames <= (last ? 0 : mirrored()) || padded < span) return 0;
    return (padded - span) / stride + 1;
  }

  /// The most that so many frames complete at any point of a stream.
  [[nodiscard]] constexpr size_t most(size_t frames, bool last) const noexcept {
    return std::max(count(mirrored() + frames, last), divide_up(frames + (last ? pad_after : 0), stride));
  }

  /// By how many windows the output trails a stream of which the newest `held` frames have yet to arrive.
  [[nodiscard]] constexpr size_t lag(size_t held = 0) const noexcept {
    return divide_up(held + span - std::min(held + span, pad_before + stride), stride);
  }

  /// The first window waits until more than these have come.
  [[nodiscard]] constexpr size_t mirrored() const noexcept { return padding == Padding::reflect ? pad_before : 0; }
};

/// A borrowed function `(from, to)` that a layer applies to its input as it reads it, such as a `Snake` or a
/// `LeakyRelu`. That saves a pass over memory. Zero padding stays zero. The default copies.
class Prologue {
 public:
  Prologue() = default;
  template <std::invocable<MatrixView<const float>, MatrixView<float>> Function>
    requires(!std::same_as<Function, Prologue>)
  Prologue(const Function& function) noexcept
      : function_(&function), call_([](const void* erased, const From& from, const To& to) {
          (*static_cast<const Function*>(erased))(from, to);
        }) {}

  void operator()(MatrixView<const float> from, MatrixView<float> to) const noexcept { call_(function_, from, to); }

 private:
  using From = MatrixView<const float>;
  using To = MatrixView<float>;

  const void* function_ = nullptr;
  void (*call_)(const void*, const From&, const To&) = [](const void*, const From& from, const To& to) {
    copy(from, to);
  };
};

/// The windows that one call completes. Their frames lie in three places, which `read` joins: the padding, a ring of
/// earlier frames, and the call's input.
struct Windows {
  const WindowConfig* config = nullptr;
  MatrixView<const float> ring;  ///< Frame `i` of the stream is in row `i % rows`.
  MatrixView<const float> input;
  size_t earlier = 0;  ///< The frames before `input`.
  size_t first = 0;    ///< The windows before these.
  size_t count = 0;

  /// Fills `to` with consecutive frames, starting `offset` frames into the first window.
  INGOT_NOINLINE void read(size_t offset, MatrixView<float> to, Prologue prologue = {}) const noexcept {
    const size_t start = first * config->stride + offset;
    const size_t length = earlier + input.extent(0);
    for (size_t row = 0; row < to.extent(0);) {
      const size_t frame = start + row - config->pad_before;  // Wraps around within the left padding.
      if (frame < length) {
        const MatrixView<const float> run = run_from(frame, to.extent(0) - row);
        prologue(run, to.rows({row, row + run.extent(0)}));
        row += run.extent(0);
      } else if (config->padding == Padding::zeros) {
        fill(to[row++], 0);
      } else {
        const size_t shown = padded_frame(static_cast<std::ptrdiff_t>(frame), length, config->padding);
        prologue(run_from(shown, 1), to.rows({row, row + 1}));
        ++row;
      }
    }
  }

 private:
  /// As many frames from `frame` on as lie together, up to `most`.
  [[nodiscard]] MatrixView<const float> run_from(size_t frame, size_t most) const noexcept {
    if (frame >= earlier) return input.rows({frame - earlier, std::min(input.extent(0), frame - earlier + most)});
    const size_t row = frame % ring.extent(0);
    return ring.rows({row, std::min({ring.extent(0), row + most, row + earlier - frame})});
  }
};

}  // namespace ingot::inline INGOT_ABI
