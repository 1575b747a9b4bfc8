#pragma once

#include <algorithm>
#include <cstdint>

#include <ingot/kernels/pooling.hpp>
#include <ingot/kernels/window2d.hpp>
#include <ingot/layers/positionwise.hpp>

namespace ingot::inline INGOT_ABI {

enum class Pooling : std::uint8_t { max, average };

/// The options of pooling layers, with PyTorch's meanings and defaults. `Size` is `size_t` or `Size2d`.
template <class Size>
struct PoolConfig {
  Size kernel = 1;
  Size stride = 0;  ///< 0 stands for `kernel`.
  Size padding = 0;
  Size dilation = 1;
  bool ceil_mode = false;
  bool count_include_pad = true;  ///< For averages.
};
using Pool1dConfig = PoolConfig<size_t>;
using Pool2dConfig = PoolConfig<Size2d>;

namespace detail {

/// `ceil_mode` is more padding at the end, though never so much that a window could start in it.
constexpr WindowAxis pool_axis(size_t kernel, size_t stride, size_t padding, size_t dilation, bool ceil_mode) noexcept {
  WindowAxis axis{kernel, stride == 0 ? kernel : stride, dilation, padding, padding};
  if (ceil_mode) axis.after = std::min(padding + axis.stride, axis.span()) - 1;
  return axis;
}

constexpr bool is_valid_pool(const WindowAxis& axis) noexcept {
  return axis.kernel > 0 && axis.dilation > 0 && axis.before <= axis.kernel / 2;
}

struct PoolCall {
  Pooling pooling;
  GridView<const float> x;
  Window2d window;
  bool counts_padding;
  Size2d counted_after;  ///< The padding at the ends that counts in an average, which that of `ceil_mode` does not.
  GridView<float> y;
};

INGOT_NOINLINE inline void pool(const PoolCall& call, Context context) noexcept {
  const auto counted = [](WindowAxis axis, size_t output, size_t size, size_t after) {
    const size_t before = std::exchange(axis.before, 0);
    return axis.taps(output, before + size + after).size();
  };
  constexpr size_t cost_of_a_value = 4;
  const size_t width = call.y.extent(1);
  const auto pool_pixels = [&](Range pixels) {
    for (size_t pixel = pixels.begin; pixel < pixels.end; ++pixel) {
      const size_t row = pixel / width;
      const size_t column = pixel % width;
      const Patch patch = call.window.patch(call.x, row, column);
      if (call.pooling == Pooling::max) {
        max_pool(patch.pixels, call.y[row][column]);
        continue;
      }
      const size_t count = call.counts_padding
                               ? counted(call.window.rows, row, call.x.extent(0), call.counted_after.height) *
                                     counted(call.window.columns, column, call.x.extent(1), call.counted_after.width)
                               : patch.rows.size() * patch.columns.size();
      sum_pool(patch.pixels, 1 / static_cast<float>(count), call.y[row][column]);
    }
  };
  context.parallel_for(call.y.extent(0) * width, call.window.area() * call.y.extent(2) * cost_of_a_value, pool_pixels);
}

}  // namespace detail

/// Pooling over an image `[height, width, channels]`.
template <Pooling Kind, Pool2dConfig Config>
class Pool2d {
  static constexpr Window2d window{detail::pool_axis(Config.kernel.height, Config.stride.height, Config.padding.height,
                                                     Config.dilation.height, Config.ceil_mode),
                                   detail::pool_axis(Config.kernel.width, Config.stride.width, Config.padding.width,
                                                     Config.dilation.width, Config.ceil_mode)};
  static_assert(detail::is_valid_pool(window.rows) && detail::is_valid_pool(window.columns),
                "kernel and dilation must be above 0, and padding at most half the kernel");

 public:
  template <class T, size_t Height, size_t Width, size_t Channels>
    requires image_fits<Height, Width, window>
  auto operator()(View<T, Height, Width, Channels> x, Context context) const noexcept {
    const auto y = detail::window_output<window, Channels>(x, context);
    detail::pool({Kind, x, window, Config.count_include_pad, Config.padding, y}, context);
    return y;
  }
};

/// `torch.nn.MaxPool2d` and `AvgPool2d`.
template <Pool2dConfig Config>
using MaxPool2d = Pool2d<Pooling::max, Config>;
template <Pool2dConfig Config>
using AvgPool2d = Pool2d<Pooling::average, Config>;

/// `torch.nn.AdaptiveAvgPool2d`: an image of any size becomes one of `Height` by `Width`.
template <size_t Height, size_t Width = Height>
struct AdaptiveAvgPool2d {
  template <class T, size_t Rows, size_t Columns, size_t Channels>
  View<float, Height, Width, Channels> operator()(View<T, Rows, Columns, Channels> x, Context context) const noexcept {
    INGOT_ASSERT(!x.empty(), "pooling needs a position");
    const auto y = detail::output_of<Height, Width, Channels>({Height, Width, x.extent(2)}, context);
    const auto cell = [](size_t index, size_t count, size_t size) {
      return Range{index * size / count, divide_up((index + 1) * size, count)};
    };
    context.parallel_for(Height * Width, x.size() / (Height * Width), [&](Range pixels) {
      for (size_t pixel = pixels.begin; pixel < pixels.end; ++pixel) {
        const Range rows = cell(pixel / Width, Height, x.extent(0));
        const Range columns = cell(pixel % Width, Width, x.extent(1));
        sum_pool(x.rows(rows).template slice<1>(columns), 1 / static_cast<float>(rows.size() * columns.size()),
                 y[pixel / Width][pixel % Width]);
      }
    });
    return y;
  }
};

}  // namespace ingot::inline INGOT_ABI
