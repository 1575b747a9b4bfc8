#pragma once

// What Conv1d and ConvTranspose1d run on. Shapes are values here, so all layers share one copy of this code.
//
// A thread works on a band of output rows at a time: it gathers the band's input from the windows, through the
// prologue, into memory of its own, and convolves that while it is in cache.

#include <algorithm>
#include <cstdint>
#include <span>

#include <ingot/kernels/conv1d.hpp>
#include <ingot/layers/context.hpp>
#include <ingot/layers/windows.hpp>

namespace ingot::inline INGOT_ABI::detail {

/// Some outputs of a convolution, which depend on only these input channels and taps. A plain one is a single block.
struct ConvBlock {
  PackedMatrix weights;
  size_t first_output = 0;
  Range inputs;
  Range taps;
};

struct Convolution {
  std::span<const ConvBlock> blocks;
  Taps taps;
  Activation activation = Activation::none;
};

/// `y = activation(convolution(prologue(x))) + skip`.
struct ConvCall {
  Windows x;
  Prologue prologue;
  const Windows* skip = nullptr;
  MatrixView<float> y;
};

/// How one form of a convolution cuts its work.
struct Bands {
  size_t cost = 0;         ///< Of the whole call, in multiply-adds.
  size_t grain = 1;        ///< Bands start at multiples of this, so that no result depends on the threads.
  size_t rows = 0;         ///< The most in a band.
  size_t scratch = 0;      ///< The floats that a band needs.
  bool split_rows = true;  ///< Threads share out the rows, or else the outputs.
};

/// Calls `convolve(rows, outputs, y, scratch)` on bands that cover the output; `y` is that band, and holds the skip.
template <class Convolve>
void for_each_band(const ConvCall& call, const Bands& bands, Context context, const Convolve& convolve) noexcept {
  const auto scope = context.scope();
  // A thread beyond the panels would have no work.
  const size_t most_parts = bands.split_rows ? SIZE_MAX : divide_up(call.y.extent(1), panel_width);
  const size_t parts = std::min(context.parts(bands.cost), most_parts);
  const auto scratch = context.rooms<float, dynamic_extent>(parts, bands.scratch);
  context.parallel(parts, [&](size_t part) {
    Range mine{0, call.y.extent(0)};
    Range outputs{0, call.y.extent(1)};
    if (parts > 1 && bands.split_rows) mine = mine.part(part, parts, bands.grain);
    if (parts > 1 && !bands.split_rows) outputs = outputs.part(part, parts, panel_width);
    const size_t count = outputs.empty() ? 0 : divide_up(mine.size(), bands.rows);
    for (size_t band = 0; band < count; ++band) {
      const Range rows = count == 1 ? mine : mine.part(band, count, bands.grain);
      const MatrixView<float> y = call.y.rows(rows).channels(outputs);
      const auto copy_outputs = [&](MatrixView<const float> from, MatrixView<float> to) {
        copy(from.channels(outputs), to);
      };
      if (call.skip != nullptr) call.skip->read(rows.begin, y, copy_outputs);
      convolve(rows, outputs, y, scratch(part).flat());
    }
  });
}

/// Reads the input of some output rows into `scratch`, and changes `taps` to say how it lies there.
inline MatrixView<const float> gather(const ConvCall& call, Range rows, Taps& taps, std::span<float> scratch) noexcept {
  const size_t start = rows.begin * taps.stride;
  const size_t run = (rows.size() - 1) * taps.stride + 1;
  const size_t dilation = std::exchange(taps.dilation, std::min(taps.dilation, run));
  const MatrixView<float> x(scratch.data(), taps.rows_for(rows.size()), call.x.input.extent(1));
  if (dilation <= run) {
    call.x.read(start, x, call.prologue);
  } else {
    // Few rows under a wide dilation skip what lies between their taps.
    for (size_t tap = 0; tap < taps.kernel; ++tap) {
      call.x.read(start + tap * dilation, x.rows({tap * run, (tap + 1) * run}), call.prologue);
    }
  }
  return x;
}

INGOT_NOINLINE inline void convolve(const Convolution& convolution, const ConvCall& call, Context context) noexcept {
  const size_t count = call.y.extent(0);
  if (count == 0) return;
  const size_t in = call.x.input.extent(1);
  size_t weight_count = 0;
  for (const ConvBlock& block : convolution.blocks) {
    weight_count += block.weights.format.outputs * block.weights.format.inputs;
  }
  constexpr size_t band_floats = size_t{32} << 10U;
  constexpr size_t least_band_rows = 128;
  const size_t band_rows = std::min(count, std::max(least_band_rows, band_floats / (in * convolution.taps.stride)));
  const Bands bands{.cost = product_cost(count, weight_count),
                    .rows = band_rows,
                    .scratch = convolution.taps.rows_for(band_rows) * in,
                    .split_rows = count >= call.y.extent(1)};
  for_each_band(call, bands, context, [&](Range rows, Range outputs, MatrixView<float> y, std::span<float> scratch) {
    Taps taps = convolution.taps;
    const MatrixView<const float> x = gather(call, rows, taps, scratch);
    for (const ConvBlock& block : convolution.blocks) {
      const size_t begin = std::max(outputs.begin, block.first_output);
      const size_t end = std::min(outputs.end, block.first_output + block.weights.format.outputs);
      if (begin >= end) continue;
      const MatrixView<float> part = y.channels({begin - outputs.begin, end - outputs.begin});
      conv1d(x.rows({block.taps.begin * taps.dilation, x.extent(0)}).channels(block.inputs),
             block.weights.outputs({begin - block.first_output, end - block.first_output}),
             {block.taps.size(), taps.stride, taps.dilation},
             {.activation = convolution.activation, .residual = call.skip != nullptr ? part : MatrixView<float>()},
             part);
    }
  });
}

}  // namespace ingot::inline INGOT_ABI::detail
