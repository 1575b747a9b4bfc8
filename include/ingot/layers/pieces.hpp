#pragma once

#include <algorithm>

#include <ingot/layers/context.hpp>

namespace ingot::inline INGOT_ABI {

/// Some of the frames of one call.
struct Piece {
  Range frames;
  size_t total = 0;

  [[nodiscard]] size_t size() const noexcept { return frames.size(); }

  /// This piece of what streaming layers made of the whole call, at `rate` rows a frame. Rows count from the end, since
  /// those that a layer still holds back early in a stream are missing from the start.
  template <class Rows>
  [[nodiscard]] Rows of(Rows x, size_t rate = 1) const noexcept {
    const auto row_at = [&](size_t frame) { return x.extent(0) - std::min(x.extent(0), (total - frame) * rate); };
    return x.rows({frames.begin == 0 ? 0 : row_at(frames.begin), row_at(frames.end)});
  }
};

/// Calls `work(piece)` on at most `most` frames at a time, each in a scope of its own, which bounds scratch however
/// long a call is. A call without frames is one piece. Only such a call may be a stream's last.
template <class Work>
void for_each_piece(size_t total, size_t most, Context context, const Work& work) noexcept {
  size_t at = 0;
  do {
    const auto scope = context.scope();
    work(Piece{{at, std::min(total, at + most)}, total});
    at += most;
  } while (at < total && !context.dry);
}

}  // namespace ingot::inline INGOT_ABI
