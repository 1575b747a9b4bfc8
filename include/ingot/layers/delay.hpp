#pragma once

#include <ingot/kernels/blend.hpp>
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

  /// `sum = sum_gain * sum + gain * delay(x)`, in one pass.
  template <class T, size_t Time, size_t Got>
    requires channels_match<Got, Channels>
  void add_to(Frames<Channels> sum, View<T, Time, Got> x, State& state, Context context, float gain = 1,
              float sum_gain = 1) const noexcept {
    const Windows delayed = state.peek(x, context);
    INGOT_ASSERT(context.dry || delayed.count == sum.extent(0), "two branches differ in length: check the Delay");
    const auto add = [&](MatrixView<const float> from, MatrixView<float> to) { blend(from, gain, sum_gain, to); };
    constexpr size_t cost_of_a_sum = 16;
    context.parallel_for(delayed.count, cost_of_a_sum * Channels,
                         [&](Range rows) { delayed.read(rows.begin, sum.rows(rows), add); });
    state.advance(x, context);
  }
};

}  // namespace ingot::inline INGOT_ABI
