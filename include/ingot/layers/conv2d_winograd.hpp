#pragma once

// Conv2d by Winograd's tiles.

#include <algorithm>
#include <utility>

#include <ingot/kernels/matmul.hpp>
#include <ingot/kernels/winograd.hpp>
#include <ingot/layers/conv2d_call.hpp>

namespace ingot::inline INGOT_ABI::detail {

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
