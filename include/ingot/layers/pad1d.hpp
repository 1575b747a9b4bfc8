#pragma once

#include <ingot/layers/sliding_window.hpp>

namespace ingot::inline INGOT_ABI {

/// `torch.nn.functional.pad` over time, for a stream.
template <size_t Channels, size_t Before, size_t After, Padding Mode = Padding::zeros>
struct Pad1d {
  using State =
      SlidingWindow<WindowConfig{.channels = Channels, .pad_before = Before, .pad_after = After, .padding = Mode}>;

  template <class T, size_t Time, size_t Got>
    requires channels_match<Got, Channels>
  Frames<Channels> operator()(View<T, Time, Got> x, State& state, Context context) const noexcept {
    return state.push(x, context).frames;
  }
};

}  // namespace ingot::inline INGOT_ABI
