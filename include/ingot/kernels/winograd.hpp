#pragma once

// Winograd's 3x3 convolution (Lavin and Gray). A tile of the input and a filter are both evaluated at a few points,
// where convolving is multiplying: so each point is one matrix product over the channels. A tile of 4x4 outputs takes
// 36 multiplications for 144, and one of 2x2 takes 16 for 36.

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <ingot/kernels/packed_matrix.hpp>
#include <ingot/simd/dispatch.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

template <size_t Tile>
  requires(Tile == 2 || Tile == 4)
struct Winograd {
  static constexpr size_t side = Tile + 2;  ///< Of a tile of the input.
  static constexpr size_t point_count = side * side;

  /// Along one axis; the last point is infinity. These round less than the usual ±1 and ±2.
  static constexpr auto points = [] {
    if constexpr (Tile == 2) return std::array<float, 3>{0, 1, -1};
    if constexpr (Tile == 4) return std::array<float, 5>{0, 0.625F, -0.625F, 1.5F, -1.5F};
  }();

  /// G: the share of each tap in a filter's value at each point.
  static constexpr auto shares = [] {
    std::array<std::array<double, 3>, side> all{};
    all.back() = {0, 0, 1};
    for (size_t index = 0; index < points.size(); ++index) {
      const double point = points[index];
      double gain = 1;
      for (size_t other = 0; other < points.size(); ++other) gain /= other == index ? 1 : point - points[other];
      all[index] = {gain, gain * point, gain * point * point};
    }
    return all;
  }();
};

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/winograd-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Evaluates filters `[outputs, inputs, 3, 3]` into `[points, outputs, inputs]`, with the outputs in whole panels.
template <size_t Tile>
std::vector<float> winograd_filters(std::span<const float> filters, size_t outputs, size_t inputs) {
  constexpr size_t side = Winograd<Tile>::side;
  const size_t plane = round_up(outputs, panel_width) * inputs;
  std::vector<float> values(side * side * plane);
  using Lanes = std::array<double, panel_width>;  // Of as many filters.
  const auto evaluate = [](size_t point, const Lanes& first, const Lanes& second, const Lanes& third) {
    const auto share = Winograd<Tile>::shares[point];
    Lanes sums;
    for (size_t i = 0; i < panel_width; ++i) sums[i] = share[0] * first[i] + share[1] * second[i] + share[2] * third[i];
    return sums;
  };
  for (size_t first = 0; first < outputs * inputs; first += panel_width) {
    std::array<Lanes, 9> taps{};
    for (size_t lane = 0; lane < std::min(panel_width, outputs * inputs - first); ++lane) {
      INGOT_UNROLL_FOR(tap, 9) taps[tap][lane] = filters[(first + lane) * 9 + tap];
    }
    for (size_t down = 0; down < side; ++down) {
      const auto column = [&](size_t at) { return evaluate(down, taps[at], taps[at + 3], taps[at + 6]); };
      const std::array row{column(0), column(1), column(2)};
      for (size_t across = 0; across < side; ++across) {
        const Lanes sums = evaluate(across, row[0], row[1], row[2]);
        float* const to = &values[(down * side + across) * plane + first];
        for (size_t lane = 0; lane < panel_width; ++lane) to[lane] = static_cast<float>(sums[lane]);
      }
    }
  }
  return values;
}

/// Evaluates the tile of `x` whose corner is at `top` and `left` into `[points, channels]`. What lies outside the
/// image is zero; a corner above it or to its left is a negative number, wrapped around.
///
///     winograd_input<4>(x, 0, 0, points);
///     // For each point, a matmul with that point's filters. Then:
///     winograd_output<4>(products, bias, false, y.rows({0, 4}).slice<1>({0, 4}));
template <size_t Tile>
void winograd_input(GridView<const float> x, size_t top, size_t left, MatrixView<float> points) noexcept {
  INGOT_ASSERT(points.extent(0) == Winograd<Tile>::point_count && points.extent(1) >= x.extent(2),
               "winograd_input: the points do not fit the tile");
  INGOT_DISPATCH(winograd_input<Tile + 2>(x, top, left, points));
}

/// Turns the products `[points, channels]` into the tile `y`, which may be cut short, or adds them to it if
/// `accumulates`. `bias` may be null.
template <size_t Tile>
void winograd_output(MatrixView<const float> points, const float* bias, bool accumulates, GridView<float> y) noexcept {
  INGOT_ASSERT(points.extent(0) == Winograd<Tile>::point_count && points.extent(1) >= y.extent(2) &&
                   y.extent(0) <= Tile && y.extent(1) <= Tile,
               "winograd_output: the points do not fit the tile");
  INGOT_DISPATCH(winograd_output<Tile + 2>(points, bias, accumulates, y));
}

}  // namespace ingot::inline INGOT_ABI
