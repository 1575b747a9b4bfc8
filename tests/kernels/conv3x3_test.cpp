#include <algorithm>
#include <cstdint>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/depthwise3x3.hpp>
#include <ingot/kernels/stem3x3.hpp>
#include <ingot/kernels/winograd.hpp>

#include "support/convolution.hpp"
#include "support/trials.hpp"

namespace ingot::test {
namespace {

/// A random image and 3x3 filter, and the plain loop's result after ReLU6.
struct Conv3x3Case {
  Window3x3 window;
  GridView<float> x;
  std::vector<float> weights;
  std::vector<float> bias;
  PackedMatrix packed;
  GridView<float> y;
  std::vector<float> want;

  Conv3x3Case(Trial& trial, size_t channels, const Shape& shape)
      : window(random_window(trial)),
        x(trial.grid(window.height, window.width, channels, -4, 4, channels <= max_stem_channels)),
        weights(trial.values(shape.size())),
        bias(trial.values(shape[0])),
        packed(trial.packed(weights, shape, Precision::f32, bias)),
        y(trial.grid(window.output_height(), window.output_width(), shape[0])),
        want(reference_conv2d(elements(x), window, weights, shape, bias, Activation::relu6)) {}

  static Window3x3 random_window(Trial& trial) {
    const size_t height = trial.between(1, 9);
    const size_t width = trial.between(1, 21);
    const size_t stride = trial.between(1, 2);
    return Window3x3::over(height, width, stride, trial.either());
  }
};

/// One tile at any place, whose products over the channels a plain loop takes.
template <size_t Tile>
void check_winograd(Trial& trial) {
  constexpr size_t points = Winograd<Tile>::point_count;
  const Window3x3 window{trial.between(1, 7), trial.between(1, 7)};
  const Shape shape{trial.number, trial.between(1, 35), 3, 3};
  const GridView<float> x = trial.grid(window.height, window.width, shape[1]);
  const std::vector<float> weights = trial.values(shape.size());
  const bool has_bias = trial.either();
  const VectorView<float> bias = has_bias ? trial.vector(shape[0]) : trial.zeros(shape[0]);
  const std::vector<float> whole = reference_conv2d(elements(x), window, weights, shape, bias.flat(), Activation::none);

  const size_t top = trial.between(0, window.height - 1);
  const size_t left = trial.between(0, window.width - 1);
  const MatrixView<float> inputs = trial.matrix(points, shape[1]);
  winograd_input<Tile>(x, top - 1, left - 1, inputs);
  const std::vector<float> filters = winograd_filters<Tile>(weights, shape[0], shape[1]);
  const MatrixView<float> products = trial.matrix(points, shape[0]);
  for (size_t at = 0; at < products.size(); ++at) {
    const float* const filter = &filters[at / shape[0] * filters.size() / points + at % shape[0] * shape[1]];
    products(at / shape[0], at % shape[0]) =
        static_cast<float>(sum_of(shape[1], [&](size_t in) { return double{inputs(at / shape[0], in)} * filter[in]; }));
  }

  const GridView<float> y =
      trial.grid(std::min(Tile, window.height - top), std::min(Tile, window.width - left), shape[0]);
  const bool accumulates = trial.either();
  const auto want = tabulate(y.extent(0) * y.extent(1), shape[0], [&](size_t pixel, size_t out) {
    const size_t row = pixel / y.extent(1);
    const size_t column = pixel % y.extent(1);
    return whole[((top + row) * window.width + left + column) * shape[0] + out] +
           (accumulates ? y(row, column, out) : 0);
  });
  winograd_output<Tile>(products, has_bias ? bias.data() : nullptr, accumulates, y);
  REQUIRE(Difference(elements(y), want).relative < 2e-6);
}

}  // namespace

TEST_CASE("SAME padding differs from PyTorch's only at a stride of 2 over an even size") {
  CHECK(Window3x3::over(8, 7, 2, true).pad_top == 0);
  CHECK(Window3x3::over(8, 7, 2, true).pad_left == 1);
  CHECK(Window3x3::over(8, 8, 1, true).pad_top == 1);
  CHECK(Window3x3::over(8, 8, 2, false).pad_top == 1);
}

TEST_CASE("depthwise3x3 equals a plain loop, in floats and in integers") {
  for_each_trial(170, [](Trial& trial) {
    const size_t channels = trial.number % 85 + 1;
    const Conv3x3Case conv(trial, channels, {channels, 1, 3, 3});
    CAPTURE(channels, conv.window.height, conv.window.width, conv.window.stride, conv.window.pad_left);
    depthwise3x3<float>(conv.x, conv.window, conv.packed, {0, 6}, 0, conv.y);
    REQUIRE(Difference(elements(conv.y), conv.want).largest < 5e-6);

    const auto check_integers = [&]<class T>(T flip) {
      const GridView<T> integers(trial.zeros<T>(conv.y.size()).data(), conv.y.extents());
      depthwise3x3<T>(conv.x, conv.window, conv.packed, {0, 6}, 0, integers);
      for (T& stored : integers.flat()) stored ^= flip;
      std::vector<float> steps = conv.want;
      for (float& value : steps) value *= unsigned_limit<T> / 6;
      REQUIRE(Difference(integers.flat(), steps).largest < 0.51);
    };
    check_integers(std::int16_t{0});
    check_integers(std::uint8_t{128 - int8_activation_offset});
  });
}

TEST_CASE("depthwise3x3 reads a ring of three rows as it does the whole image") {
  for_each_trial(30, [](Trial& trial) {
    const Conv3x3Case conv(trial, 35, {35, 1, 3, 3});
    const GridView<float> ring = trial.grid(3, conv.window.width, 35);
    for (size_t row = 0; row < conv.y.extent(0); ++row) {
      const Range needed = conv.window.input_rows({row, row + 1});
      for (size_t at = needed.begin; at < needed.end; ++at) copy(conv.x[at], ring[at % 3]);
      depthwise3x3<float>(ring, conv.window, conv.packed, {0, 6}, row, conv.y.rows({row, row + 1}));
    }
    REQUIRE(Difference(elements(conv.y), conv.want).largest < 5e-6);
  });
}

TEST_CASE("stem3x3 equals a plain loop") {
  for_each_trial(200, [](Trial& trial) {
    const size_t channels = trial.between(1, max_stem_channels);
    const Conv3x3Case conv(trial, channels, {trial.between(1, 50), channels, 3, 3});
    CAPTURE(channels, conv.window.height, conv.window.width, conv.window.stride, conv.window.pad_left);
    stem3x3(conv.x, conv.window, conv.packed, Activation::relu6, 0, conv.y);
    REQUIRE(Difference(elements(conv.y), conv.want).largest < 1e-5);
  });
}

TEST_CASE("Winograd's transforms convolve a tile as a plain loop does, at the borders too") {
  for_each_trial(40, check_winograd<2>);
  for_each_trial(40, check_winograd<4>);
}

}  // namespace ingot::test
