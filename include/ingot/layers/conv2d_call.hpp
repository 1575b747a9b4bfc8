#pragma once

// What the forms of Conv2d share. Shapes are values in them, so all layers have one copy of their code.

#include <span>

#include <ingot/kernels/activation.hpp>
#include <ingot/kernels/pad.hpp>
#include <ingot/kernels/window2d.hpp>
#include <ingot/layers/convolution.hpp>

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

}  // namespace ingot::inline INGOT_ABI::detail
