#pragma once

#include <ingot/kernels/matmul.hpp>

namespace ingot::inline INGOT_ABI {

/// Which input rows make an output row: row `t` takes `t * stride + k * dilation` for each `k` below `kernel`.
struct Taps {
  size_t kernel = 1;
  size_t stride = 1;
  size_t dilation = 1;

  /// The input rows that `count` outputs cover, for a count above 0.
  [[nodiscard]] constexpr size_t rows_for(size_t count) const noexcept {
    return (count - 1) * stride + (kernel - 1) * dilation + 1;
  }
};

/// An unpadded convolution over the rows of `x`, with f32 weights packed from `[out, in, kernel]`.
///
///     conv1d(x, weights, {.kernel = 3, .dilation = 5}, {}, y);  // x has 10 rows more than y.
inline void conv1d(MatrixView<const float> x, const PackedMatrix& weights, const Taps& taps, const Epilogue& epilogue,
                   MatrixView<float> y) noexcept {
  if (y.empty()) return;
  INGOT_ASSERT(x.extent(0) >= taps.rows_for(y.extent(0)), "conv1d: the input is too short for the output");
  // Taps that follow each other in memory make one long run, which is faster when there are few channels.
  const size_t tap_stride = taps.dilation * x.stride(0);
  const size_t joined = tap_stride == x.extent(1) ? taps.kernel : 1;
  const MatrixView<const float> runs(x.data(), {y.extent(0), joined * x.extent(1)}, {taps.stride * x.stride(0), 1});
  matmul<Precision::f32>({runs, taps.kernel / joined, tap_stride}, weights, epilogue, y);
}

}  // namespace ingot::inline INGOT_ABI
