#pragma once

// Conv2d as matrix products, which suits any window.

#include <algorithm>

#include <ingot/kernels/patches.hpp>
#include <ingot/layers/conv2d_call.hpp>
#include <ingot/layers/product.hpp>

namespace ingot::inline INGOT_ABI::detail {

/// Whether each row of outputs is worth an f32 product of its own, which reads all weights again.
inline bool suits_rows(const Conv2dCall& call) noexcept {
  constexpr size_t least_width = 24;
  constexpr size_t most_weight_bytes = size_t{256} << 10U;
  const MatrixFormat& format = call.blocks[0].weights.format;
  return format.outputs == call.y.extent(2) && call.window.area() > 1 && call.window.columns.dilation == 1 &&
         call.y.extent(1) >= least_width && format.bytes() <= most_weight_bytes &&
         format.inputs == call.window.area() * call.x.extent(2);
}

/// Each row of a window is a run of the padded image, which a product reads in place.
INGOT_NOINLINE inline void convolve_rows(const Conv2dCall& unpadded, Context context) noexcept {
  const auto scope = context.scope();
  const Conv2dCall call = padded(unpadded, Padding::zeros, context);
  const PackedMatrix& weights = call.blocks[0].weights;
  const WindowAxis down = call.window.rows;
  const WindowAxis across = call.window.columns;
  const size_t width = call.y.extent(1);
  context.parallel_for(call.y.extent(0), call.y[0].size() * weights.format.inputs, [&](Range mine) {
    for (size_t row = mine.begin; row < mine.end; ++row) {
      const MatrixView<const float> top(call.x[row * down.stride].data(), {width, across.kernel * call.x.stride(1)},
                                        {across.stride * call.x.stride(1), 1});
      matmul<Precision::f32>({top, down.kernel, down.dilation * call.x.stride(0)}, weights, call.epilogue(call.y[row]),
                             call.y[row]);
      if (call.accumulates) activate_in_place(call.y[row], call.activation);
    }
  });
}

/// Any convolution, as a linear layer on patches, which are gathered a band at a time so that they stay in cache.
template <Precision P>
INGOT_NOINLINE void convolve_patches(const Conv2dCall& call, Context context) noexcept {
  constexpr size_t band_floats = size_t{48} << 10U;
  constexpr size_t least_band_rows = 64;
  if constexpr (P == Precision::f32) {
    if (suits_rows(call)) {
      convolve_rows(call, context);
      if (!context.dry) return;  // A dry run takes room for both ways, as a narrower image may follow.
    }
  }
  const MatrixView<float> all = list_pixels(call.y);
  const bool pointwise = call.window.area() == 1 && call.window.rows.stride * call.window.columns.stride == 1 &&
                         call.x.extent(0) * call.x.extent(1) == all.extent(0) && has_even_pixels(call.x);
  for (const ConvBlock& block : call.blocks) {
    const GridView<const float> x = call.x.channels(block.inputs);
    const MatrixFormat& format = block.weights.format;
    const size_t most = std::max(least_band_rows, band_floats / format.inputs) * context.executor.concurrency();
    const size_t bands = context.dry ? 1 : divide_up(all.extent(0), most);
    for (size_t band = 0; band < bands; ++band) {
      const auto scope = context.scope();
      const Range rows =
          context.dry ? Range{0, std::min(most, all.extent(0))} : Range{0, all.extent(0)}.part(band, bands);
      const auto patches = context.scratch<float, dynamic_extent, dynamic_extent>(rows.size(), format.inputs);
      context.parallel_for(pointwise ? 0 : rows.size(), format.inputs * cost_of_a_copy, [&](Range mine) {
        gather_patches(x, call.window, rows.begin + mine.begin, patches.rows(mine));
      });
      const MatrixView<float> y = all.rows(rows).channels({block.first_output, block.first_output + format.outputs});
      linear<P>(pointwise ? list_pixels(x).rows(rows) : patches, block.weights, call.epilogue(y), y, context);
      if (!call.accumulates) continue;
      context.parallel_for(rows.size(), format.outputs * cost_of_a_copy,
                           [&](Range mine) { activate_in_place(y.rows(mine), call.activation); });
    }
  }
}

}  // namespace ingot::inline INGOT_ABI::detail
