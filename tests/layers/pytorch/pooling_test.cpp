#include <cmath>

#include <ingot/layers/pool1d.hpp>
#include <ingot/layers/pool2d.hpp>

#include "cases.hpp"

namespace ingot::test {

TEST_CASE("pooling over images equals PyTorch's") {
  using Config = Pool2dConfig;
  check_image<"max_pool2d", 19>(MaxPool2d<Config{.kernel = 3, .stride = 2, .padding = 1}>());
  check_image<"max_pool2d_ceil", 2>(
      MaxPool2d<Config{.kernel = {2, 3}, .padding = {1, 0}, .dilation = {1, 2}, .ceil_mode = true}>());
  check_image<"avg_pool2d", 19>(AvgPool2d<Config{.kernel = 2}>());
  check_image<"avg_pool2d_ceil", 2>(
      AvgPool2d<Config{.kernel = {4, 3}, .stride = {2, 3}, .padding = 1, .ceil_mode = true}>());
  check_image<"avg_pool2d_inside", 2>(
      AvgPool2d<Config{.kernel = 3, .stride = 2, .padding = 1, .count_include_pad = false}>());
  check_image<"adaptive_pool2d", 2>(AdaptiveAvgPool2d<4, 13>());
}

TEST_CASE("pooling over streams equals PyTorch's") {
  using Config = Pool1dConfig;
  check_stream<"max_pool1d", 2>(MaxPool1d<2, Config{.kernel = 12}>());
  check_stream<"max_pool1d_ceil", 2>(
      MaxPool1d<2, Config{.kernel = 4, .stride = 3, .padding = 2, .dilation = 2, .ceil_mode = true}>());
  check_stream<"avg_pool1d_ceil", 2>(AvgPool1d<2, Config{.kernel = 5, .stride = 3, .padding = 1, .ceil_mode = true}>());
  check_stream<"avg_pool1d_inside", 2>(
      AvgPool1d<2, Config{.kernel = 7, .stride = 1, .padding = 3, .count_include_pad = false}>());
  check_stream<"avg_pool1d_gaps", 2>(AvgPool1d<2, Config{.kernel = 2, .stride = 5, .padding = 1, .ceil_mode = true}>());
  check_stream<"adaptive_pool1d_mean", 19>(AdaptiveAvgPool1d<19>());
  check_sequence<"adaptive_pool1d", 2>(AdaptiveAvgPool1d<2, 7>());
}

TEST_CASE("a maximum keeps a NaN wherever it lies, as PyTorch's does") {
  for_each_target([] {
    for (size_t position = 0; position < 3; ++position) {
      std::array<float, 3> x{1, 2, 3};
      x[position] = std::nanf("");
      float y = 0;
      max_pool(View<float, 1, 3, 1>(x.data()), View<float, 1>(&y));
      CHECK(std::isnan(y));
    }
  });
}

}  // namespace ingot::test
