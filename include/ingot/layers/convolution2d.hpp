#pragma once

// The three forms that Conv2d runs on. Shapes are values here, so all layers share one copy of this code.

#include <algorithm>
#include <span>

#include <ingot/kernels/depthwise2d.hpp>
#include <ingot/kernels/depthwise3x3.hpp>
#include <ingot/kernels/pad.hpp>
#include <ingot/kernels/patches.hpp>
#include <ingot/kernels/winograd.hpp>
#include <ingot/layers/convolution.hpp>
#include <ingot/layers/product.hpp>

namespace ingot::inline INGOT_ABI::detail {

/// `y = activation(convolution(x))`, or `activation(y + convolution(x))` if it `accumulates`. Padding is zeros.
struct Conv2dCall {
  GridView<const float> x;
  Window2d window;
  std::span<const ConvBlock> blocks;
  Activation activation;
  bool accumulates;
  GridView<float> y;

  /// For the product that gives this part of `y`. If it `accumulates`, the activation is left to do.
  [[nodiscard]] Epilogue epilogue(MatrixView<const float> part) const noexcept {
    return accumulates ? Epilogue{.residual = part} : Epilogue{activation};
  }
};

inline constexpr size_t cost_of_a_copy = 8;

template <class T>
bool has_even_pixels(GridView<T> image) noexcept {
  return image.stride(0) == image.extent(1) * image.stride(1);
}

/// One pixel a row, for an image that `has_even_pixels`.
template <class T>
MatrixView<T> list_pixels(GridView<T> image) noexcept {
  return {image.data(), {image.extent(0) * image.extent(1), image.extent(2)}, {image.stride(1), 1}};
}

inline void activate_in_place(MatrixView<float> y, Activation activation) noexcept {
  if (activation != Activation::none) activate(y, {activation}, y);
}

/// The same call on a copy of its input that has the padding around it.
INGOT_NOINLINE inline Conv2dCall padded(Conv2dCall call, Padding mode, Context context) noexcept {
  const GridView<const float> x = call.x;
  auto& [rows, columns] = call.window;
  const auto whole = context.scratch<float, dynamic_extent, dynamic_extent, dynamic_extent>(
      rows.before + x.extent(0) + rows.after, columns.before + x.extent(1) + columns.after, x.extent(2));
  const Size2d before{rows.before, columns.before};
  context.parallel_for(whole.extent(0), whole[0].size() * cost_of_a_copy, [&](Range mine) {
    for (size_t row = mine.begin; row < mine.end; ++row) {
      const bool blank = mode == Padding::zeros && row - before.height >= x.extent(0);
      const MatrixView<const float> shown =
          x[padded_frame(static_cast<std::ptrdiff_t>(row - before.height), x.extent(0), mode)];
      pad(blank ? shown.rows({}) : shown, before.width, mode, whole[row]);
    }
  });
  call.x = whole;
  rows.before = rows.after = columns.before = columns.after = 0;
  return call;
}

/// Whether each row of outputs is worth a product of its own, which reads all weights again.
inline bool suits_rows(const Conv2dCall& call) noexcept {
  constexpr size_t least_width = 24;
  constexpr size_t most_weight_bytes = size_t{256} << 10U;
  const MatrixFormat& format = call.blocks[0].weights.format;
  return format.precision == Precision::f32 && format.outputs == call.y.extent(2) && call.window.area() > 1 &&
         call.window.columns.dilation == 1 && call.y.extent(1) >= least_width && format.bytes() <= most_weight_bytes &&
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
    // A dry run takes room for both ways, as a narrower image may follow.
    if (suits_rows(call)) convolve_rows(call, context);
    if (suits_rows(call) && !context.dry) return;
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

/// Computes some `outputs` of some `tiles`, which are counted row by row. `planes` is `[points + 1, tiles, channels]`:
/// the products at a point take the place of the inputs at the one before.
template <size_t Tile>
void convolve_tiles(const Conv2dCall& call, Range tiles, Range outputs, GridView<float> planes) noexcept {
  constexpr size_t points = Winograd<Tile>::point_count;
  const size_t across = divide_up(call.y.extent(1), Tile);
  const auto points_of = [&](size_t tile, size_t first_plane) {
    return MatrixView<float>(&planes(first_plane, tile - tiles.begin, 0), {points, planes.extent(2)},
                             {planes.stride(0), 1});
  };
  for (size_t tile = tiles.begin; tile < tiles.end; ++tile) {
    winograd_input<Tile>(call.x, call.window.rows.position(tile / across * Tile, 0),
                         call.window.columns.position(tile % across * Tile, 0), points_of(tile, 1));
  }

  PackedMatrix filters = call.blocks[0].weights;
  const float* const bias = std::exchange(filters.bias, nullptr);
  const size_t width = round_up(outputs.size(), panel_width);
  for (size_t point = 0; point < points; ++point) {
    const size_t first = point * (filters.format.outputs / points) + outputs.begin;
    matmul<Precision::f32>({planes[point + 1].rows({0, tiles.size()}).channels({0, call.x.extent(2)})},
                           filters.outputs({first, first + width}), {},
                           planes[point].rows({0, tiles.size()}).channels({0, width}));
  }

  for (size_t tile = tiles.begin; tile < tiles.end; ++tile) {
    const auto part = [](size_t index, size_t size) { return Range{index * Tile, std::min(size, (index + 1) * Tile)}; };
    const GridView<float> y = call.y.rows(part(tile / across, call.y.extent(0)))
                                  .template slice<1>(part(tile % across, call.y.extent(1)))
                                  .channels(outputs);
    winograd_output<Tile>(points_of(tile, 0), bias + outputs.begin, call.accumulates, y);
    for (size_t row = 0; row < y.extent(0); ++row) activate_in_place(y[row], call.activation);
  }
}

/// A 3x3 convolution with a stride of 1, whose one block holds `winograd_filters` and a bias.
template <size_t Tile>
INGOT_NOINLINE void convolve_winograd(const Conv2dCall& call, Context context) noexcept {
  constexpr size_t points = Winograd<Tile>::point_count;
  constexpr size_t band_floats = size_t{96} << 10U;
  constexpr size_t least_band_tiles = 32;
  const Range all_tiles{0, divide_up(call.y.extent(0), Tile) * divide_up(call.y.extent(1), Tile)};
  const Range all_outputs{0, call.y.extent(2)};
  const size_t channels = round_up(std::max(call.x.extent(2), all_outputs.size()), panel_width);
  const size_t band_tiles = std::min(all_tiles.size(), std::max(least_band_tiles, band_floats / (points * channels)));
  // A spare cache line keeps the points of a tile out of each other's cache sets.
  const size_t plane = band_tiles * channels + panel_width;
  const size_t parts = context.parts(all_tiles.size() * points * call.x.extent(2) * all_outputs.size());
  const auto scope = context.scope();
  const auto scratch = context.rooms<float, dynamic_extent>(parts, (points + 1) * plane);
  // With few tiles each thread evaluates them all, which costs less than fetching all the filters.
  const bool split_tiles = all_tiles.size() >= parts * least_band_tiles / 2;
  context.parallel(parts, [&](size_t part) {
    const Range tiles = split_tiles ? all_tiles.part(part, parts) : all_tiles;
    const Range outputs = split_tiles ? all_outputs : all_outputs.part(part, parts, panel_width);
    const GridView<float> planes(scratch(part).data(), {points + 1, band_tiles, channels}, {plane, channels, 1});
    const size_t bands = outputs.empty() ? 0 : divide_up(tiles.size(), band_tiles);
    for (size_t band = 0; band < bands; ++band) convolve_tiles<Tile>(call, tiles.part(band, bands), outputs, planes);
  });
}

}  // namespace ingot::inline INGOT_ABI::detail
