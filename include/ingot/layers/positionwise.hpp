#pragma once

// What layers run on that treat every position alike, and so take a vector, a sequence or an image.

#include <array>

#include <ingot/kernels/window2d.hpp>
#include <ingot/layers/context.hpp>

namespace ingot::inline INGOT_ABI::detail {

template <class T, size_t Channels>
MatrixView<T> as_row(View<T, Channels> x) noexcept {
  return MatrixView<T>(x.data(), 1, x.size());
}

/// Calls `work(from, to)` on matrices `[positions, channels]` that cover `x` and `y`.
template <class T, size_t... Shape, class Work>
void for_each_position(View<T, Shape...> x, View<float, Shape...> y, Context context, const Work& work) noexcept {
  static_assert(sizeof...(Shape) <= 3, "layers take no batch axis");
  if (x.empty() || context.dry) return;
  if constexpr (sizeof...(Shape) == 1) {
    work(as_row(x), as_row(y));
  } else {
    context.parallel_for(x.extent(0), x[0].size() * elementwise_cost, [&](Range rows) {
      if constexpr (sizeof...(Shape) == 2) {
        work(x.rows(rows), y.rows(rows));
      } else {
        for (size_t row = rows.begin; row < rows.end; ++row) work(x[row], y[row]);
      }
    });
  }
}

/// Scratch with these extents, of which the static ones must agree.
template <size_t... Shape>
View<float, Shape...> output_of(const std::array<size_t, sizeof...(Shape)>& all, Context context) noexcept {
  const Extents<Shape...> extents(all);
  return {context.scratch<float, dynamic_extent>(extents.size()).data(), extents};
}

/// The output of a window over an image. Its extents are static where the image's are.
template <Window2d Window, size_t Channels, class T, size_t Height, size_t Width, size_t Got>
auto window_output(View<T, Height, Width, Got> x, Context context) noexcept {
  return output_of<Window.rows.outputs(Height), Window.columns.outputs(Width), Channels>(
      {Window.rows.outputs(x.extent(0)), Window.columns.outputs(x.extent(1)),
       Channels == dynamic_extent ? x.extent(2) : Channels},
      context);
}

/// `for_each_position` into a new output.
template <class T, size_t... Shape, class Work>
View<float, Shape...> map_positions(View<T, Shape...> x, Context context, const Work& work) noexcept {
  const View<float, Shape...> y = output_of<Shape...>(x.extents().all(), context);
  for_each_position(x, y, context, work);
  return y;
}

}  // namespace ingot::inline INGOT_ABI::detail
