#include <cstdint>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/depthwise3x3.hpp>
#include <ingot/kernels/stem3x3.hpp>

#include "support/convolution.hpp"
#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/targets.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

/// A random image and 3x3 filter, and the plain loop's result after ReLU6.
struct Conv3x3Case {
  Window3x3 window;
  GuardedGrid<> x;
  std::vector<float> weights;
  std::vector<float> bias;
  Packed packed;
  std::vector<float> want;

  Conv3x3Case(Random& random, size_t channels, const Shape& shape)
      : window(random_window(random)),
        x(window.height, window.width, channels),
        weights(random.values(shape.size())),
        bias(random.values(shape[0])),
        packed(weights, shape, Precision::f32, bias) {
    random.fill(x, -4, 4);
    want = reference_conv2d(x.flat(), window, weights, shape, bias, Activation::relu6);
  }

  static Window3x3 random_window(Random& random) {
    const size_t height = random.between(1, 9);
    const size_t width = random.between(1, 21);
    const size_t stride = random.between(1, 2);
    return Window3x3::over(height, width, stride, random.between(0, 1) == 0);
  }

  template <class T>
  [[nodiscard]] GuardedGrid<T> output() const {
    return GuardedGrid<T>(window.output_height(), window.output_width(), bias.size());
  }
};

}  // namespace

TEST_CASE("SAME padding differs from PyTorch's only at a stride of 2 over an even size") {
  CHECK(Window3x3::over(8, 7, 2, true).pad_top == 0);
  CHECK(Window3x3::over(8, 7, 2, true).pad_left == 1);
  CHECK(Window3x3::over(8, 8, 1, true).pad_top == 1);
  CHECK(Window3x3::over(8, 8, 2, false).pad_top == 1);
}

TEST_CASE("depthwise3x3 equals a plain loop, in floats and in integers") {
  for_each_target([] {
    Random random;
    for (int round = 0; round < 200; ++round) {
      const size_t channels = random.between(1, 85);
      const Conv3x3Case conv(random, channels, {channels, 1, 3, 3});
      CAPTURE(channels, conv.window.height, conv.window.width, conv.window.stride, conv.window.pad_left);
      const auto floats = conv.output<float>();
      depthwise3x3<float>(conv.x, conv.window, conv.packed.matrix(), {0, 6}, 0, floats);
      REQUIRE(Difference(floats.flat(), conv.want).largest < 5e-6);

      const auto check_integers = [&]<class T>(T flip) {
        const auto integers = conv.output<T>();
        depthwise3x3<T>(conv.x, conv.window, conv.packed.matrix(), {0, 6}, 0, integers);
        for (T& stored : integers.flat()) stored ^= flip;
        std::vector<float> steps = conv.want;
        for (float& value : steps) value *= unsigned_limit<T> / 6;
        REQUIRE(Difference(integers.flat(), steps).largest < 0.51);
      };
      check_integers(std::int16_t{0});
      check_integers(std::uint8_t{128 - int8_activation_offset});
    }
  });
}

TEST_CASE("depthwise3x3 reads a ring of three rows as it does the whole image") {
  for_each_target([] {
    Random random;
    for (int round = 0; round < 30; ++round) {
      const Conv3x3Case conv(random, 35, {35, 1, 3, 3});
      const GuardedGrid<> ring(3, conv.window.width, 35);
      const auto y = conv.output<float>();
      for (size_t row = 0; row < y.extent(0); ++row) {
        const Range needed = conv.window.input_rows({row, row + 1});
        for (size_t at = needed.begin; at < needed.end; ++at) copy(conv.x[at], ring[at % 3]);
        depthwise3x3<float>(ring, conv.window, conv.packed.matrix(), {0, 6}, row, y.rows({row, row + 1}));
      }
      REQUIRE(Difference(y.flat(), conv.want).largest < 5e-6);
    }
  });
}

TEST_CASE("stem3x3 equals a plain loop") {
  for_each_target([] {
    Random random;
    for (int round = 0; round < 200; ++round) {
      const size_t channels = random.between(1, max_stem_channels);
      const Conv3x3Case conv(random, channels, {random.between(1, 50), channels, 3, 3});
      CAPTURE(channels, conv.window.height, conv.window.width, conv.window.stride, conv.window.pad_left);
      const auto y = conv.output<float>();
      stem3x3(conv.x, conv.window, conv.packed.matrix(), Activation::relu6, 0, y);
      REQUIRE(Difference(y.flat(), conv.want).largest < 1e-5);
    }
  });
}

}  // namespace ingot::test
