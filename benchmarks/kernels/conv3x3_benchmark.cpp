#include <cstdint>

#include <benchmark/benchmark.h>

#include <ingot/kernels/depthwise3x3.hpp>
#include <ingot/kernels/stem3x3.hpp>
#include <ingot/tensor/tensor.hpp>

#include "rate.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

template <class T>
void depthwise3x3_image(benchmark::State& state) {
  const auto side = static_cast<size_t>(state.range(0));
  const auto channels = static_cast<size_t>(state.range(1));
  const Window3x3 window = Window3x3::over(side, side, static_cast<size_t>(state.range(2)));
  Random random;
  const Packed weights(random.values(channels * 9), {channels, 1, 3, 3}, Precision::f32, random.values(channels));
  Tensor<float, dynamic_extent, dynamic_extent, dynamic_extent> x(side, side, channels);
  random.fill(x.view());
  Tensor<T, dynamic_extent, dynamic_extent, dynamic_extent> y(window.output_height(), window.output_width(), channels);
  measure(state, "MAC", y.size() * 9, [&] { depthwise3x3<T>(x, window, weights.matrix(), {0, 6}, 0, y); });
}

void depthwise3x3_shapes(benchmark::Benchmark* family) {
  family->ArgNames({"side", "channels", "stride"})->ArgsProduct({{7, 14, 56}, {32, 45}, {1, 2}});
}

void stem3x3_image(benchmark::State& state) {
  Random random;
  const Packed weights(random.values(size_t{32} * 27), {32, 3, 3, 3}, Precision::f32, random.values(32));
  Tensor<float, 224, 224, 3> x;
  random.fill(x.view());
  Tensor<float, 112, 112, 32> y;
  measure(state, "MAC", y.size() * 27,
          [&] { stem3x3(x, Window3x3::over(224, 224, 2), weights.matrix(), Activation::relu6, 0, y); });
}

BENCHMARK(depthwise3x3_image<float>)->Apply(depthwise3x3_shapes);
BENCHMARK(depthwise3x3_image<std::int16_t>)->Apply(depthwise3x3_shapes);
BENCHMARK(stem3x3_image);

}  // namespace
}  // namespace ingot::test
