#pragma once

// The form of Conv1d that works in the frequency domain. It is all templates: a network without such a layer compiles
// none of it.

#include <algorithm>

#include <ingot/kernels/spectral_conv1d.hpp>
#include <ingot/layers/convolution.hpp>

namespace ingot::inline INGOT_ABI::detail {

/// Whether so many rows repay the transforms, and fetching weights that are several times larger.
constexpr bool spectral_is_faster(const SpectralFormat& format, size_t rows) noexcept {
  constexpr size_t cost_of_a_transformed_value = 16;
  const size_t tiles = format.tiles(rows).count();
  const size_t transforms = tiles * format.size * (format.in + format.out) * cost_of_a_transformed_value;
  const size_t products = product_cost(tiles, format.weight_count());
  return transforms + products < product_cost(rows, format.kernel * format.in * format.out);
}

template <size_t Size>
INGOT_NOINLINE void convolve_spectrally(const SpectralWeights& weights, Activation activation, const ConvCall& call,
                                        Context context) noexcept {
  const SpectralFormat& format = weights.format;
  const SpectralTiles tiles = format.tiles(call.y.extent(0));
  // Enough to keep the matmul busy, and few enough for the planes to stay in the second-level cache.
  constexpr size_t band_tiles = 24;
  // Threads that split the outputs each transform all of the input, but fetch only their share of the weights.
  constexpr size_t rows_an_output_to_split_rows = 8;
  const size_t band_rows = std::min(tiles.rows, divide_up(band_tiles, format.dilation) * tiles.group_rows());
  const size_t input_size = format.input_rows(band_rows) * format.in;
  const Bands bands{.cost = product_cost(tiles.count(), format.weight_count()),
                    .grain = tiles.group_rows(),
                    .rows = band_rows,
                    .scratch = input_size + format.scratch_size(band_rows),
                    .split_rows = tiles.rows >= rows_an_output_to_split_rows * format.out};
  for_each_band(call, bands, context, [&](Range rows, Range outputs, MatrixView<float> y, std::span<float> scratch) {
    const MatrixView<float> x(scratch.data(), format.input_rows(rows.size()), format.in);
    const size_t needed = Taps{format.kernel, 1, format.dilation}.rows_for(rows.size());
    call.x.read(rows.begin, x.rows({0, needed}), call.prologue);
    std::ranges::fill(x.rows({needed, x.extent(0)}).flat(), 0.F);
    spectral_conv1d<Size>(x, weights, outputs, call.skip != nullptr, y, scratch.subspan(input_size));
    if (activation != Activation::none) activate(y, {activation}, y);
  });
}

}  // namespace ingot::inline INGOT_ABI::detail
