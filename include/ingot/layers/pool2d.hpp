#pragma once

#include <algorithm>

#include <ingot/kernels/pooling.hpp>
#include <ingot/kernels/window2d.hpp>
#include <ingot/layers/positionwise.hpp>

namespace ingot::inline INGOT_ABI {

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

INGOT_NOINLINE inline void pool_image(GridView<const float> x, const PoolWindow& how, GridView<float> y,
                                      Context context) noexcept {
  constexpr size_t cost_of_a_value = 4;
  context.parallel_for(y.extent(0), y.extent(1) * y.extent(2) * how.window.area() * cost_of_a_value, [&](Range rows) {
    for (size_t row = rows.begin; row < rows.end; ++row) pool(x, how, row, y[row]);
  });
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
    detail::pool_image(x, {Kind, window, Config.count_include_pad, Config.padding}, y, context);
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
