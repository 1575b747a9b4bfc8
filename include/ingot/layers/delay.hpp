#pragma once

#include <ingot/layers/sliding_window.hpp>

namespace ingot::inline INGOT_ABI {

/// Holds the newest `Lag` frames back until the stream ends, which keeps a branch in step with one that looks ahead.
template <size_t Channels, size_t Lag>
struct Delay {
  using State = SlidingWindow<WindowConfig{.channels = Channels, .span = Lag + 1, .pad_after = Lag}>;

  template <class T, size_t Time, size_t Got>
    requires channels_match<Got, Channels>
  Frames<Channels> operator()(View<T, Time, Got> x, State& state, Context context) const noexcept {
    const auto [frames, count] = state.push(x, context);
    return frames.rows({0, count});
  }
};

}  // namespace ingot::inline INGOT_ABI
