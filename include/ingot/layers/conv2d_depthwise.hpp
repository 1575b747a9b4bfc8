#pragma once

// Conv2d with as many groups as channels.

#include <ingot/kernels/depthwise2d.hpp>
#include <ingot/kernels/depthwise3x3.hpp>
#include <ingot/layers/conv2d_call.hpp>

namespace ingot::inline INGOT_ABI::detail {

/// A filter for each channel. `Usual` says that the window is 3x3 with a padding of 1, and one stride of 1 or 2.
template <bool Usual>
INGOT_NOINLINE void convolve_depthwise(const Conv2dCall& call, Context context) noexcept {
  constexpr size_t cost_of_a_tap = 4;
  const GridView<float> y = call.y;
  const size_t parts = context.parts(y.size() * call.window.area() * cost_of_a_tap);
  const auto scope = context.scope();
  const auto staged = context.rooms<float, 1, dynamic_extent, dynamic_extent>(parts, y.extent(1), y.extent(2));
  context.parallel(parts, [&](size_t part) {
    const Range mine = Range{0, y.extent(0)}.part(part, parts);
    for (size_t row = mine.begin; row < mine.end; ++row) {
      const GridView<float> to = call.accumulates ? GridView<float>(staged(part)) : y.rows({row, row + 1});
      if constexpr (Usual) {
        const Window3x3 window = Window3x3::over(call.x.extent(0), call.x.extent(1), call.window.rows.stride);
        depthwise3x3<float>(call.x, window, call.blocks[0].weights, {}, row, to);
      } else {
        depthwise2d(call.x, call.window, call.blocks[0].weights, row, to[0]);
      }
      if (call.accumulates) activate(to[0], {.residual = y[row]}, y[row]);
      activate_in_place(y[row], call.activation);
    }
  });
}

}  // namespace ingot::inline INGOT_ABI::detail
