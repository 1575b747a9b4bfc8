#include <array>
#include <vector>

#include <benchmark/benchmark.h>

#include <ingot/kernels/blend.hpp>
#include <ingot/kernels/conv1d.hpp>
#include <ingot/kernels/pad.hpp>
#include <ingot/kernels/polar.hpp>
#include <ingot/kernels/sinusoids.hpp>
#include <ingot/kernels/snake.hpp>
#include <ingot/kernels/spectral_conv1d.hpp>
#include <ingot/tensor/tensor.hpp>

#include "rate.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

/// A tile size of 0 is the direct form. Both forms count the multiply-adds of that.
template <size_t TileSize>
void convolution_1d(benchmark::State& state) {
  constexpr size_t rows = 528;
  const auto channels = static_cast<size_t>(state.range(0));
  const auto kernel = static_cast<size_t>(state.range(1));
  const Shape shape{channels, channels, kernel};
  const Packed packed(Random().values(shape.size()), shape, Precision::f32);
  Tensor<float, dynamic_extent, dynamic_extent> x(rows + 64, channels);
  Tensor<float, dynamic_extent, dynamic_extent> y(rows, channels);
  Random().fill(x.view());
  if constexpr (TileSize == 0) {
    measure(state, "MAC", rows * shape.size(), [&] { conv1d(x, packed.matrix(), {kernel}, {}, y); });
  } else {
    const SpectralFormat format{TileSize, channels, channels, kernel};
    Tensor<float, dynamic_extent> planes(format.weight_count());
    Tensor<float, dynamic_extent> scratch(format.scratch_size(rows));
    const SpectralWeights weights = transform_weights<TileSize>(packed.matrix(), format, planes.view().flat());
    measure(state, "MAC", rows * shape.size(),
            [&] { spectral_conv1d<TileSize>(x, weights, {0, channels}, false, y, scratch.view().flat()); });
  }
}

BENCHMARK(convolution_1d<0>)->ArgNames({"channels", "kernel"})->ArgsProduct({{64, 256}, {3, 7, 11}});
BENCHMARK(convolution_1d<8>)->ArgNames({"channels", "kernel"})->ArgsProduct({{64, 256}, {3}});
BENCHMARK(convolution_1d<16>)->ArgNames({"channels", "kernel"})->ArgsProduct({{64, 256}, {7}});
BENCHMARK(convolution_1d<32>)->ArgNames({"channels", "kernel"})->ArgsProduct({{64, 256}, {7, 11}});

using Signal = View<float, 64, 64>;

template <class Kernel>
void waveform(benchmark::State& state, const Kernel& kernel) {
  Tensor<float, 64, 64> x;
  Tensor<float, 64, 64> y;
  Random().fill(x.view());
  measure(state, "values", x.size(), [&] { kernel(x.view(), y.view()); });
}

BENCHMARK_CAPTURE(waveform, snake, [](Signal x, Signal y) { snake(x, x[0], x[1], y); });
BENCHMARK_CAPTURE(waveform, blend, [](Signal x, Signal y) { blend(x, 0.5F, 0.5F, y); });
BENCHMARK_CAPTURE(waveform, polar, [](Signal x, Signal y) { log_polar_to_complex(x, 100, y); });
BENCHMARK_CAPTURE(waveform, pad, [](Signal x, Signal y) { pad(x.rows({0, 48}), 8, Padding::reflect, y); });
BENCHMARK_CAPTURE(waveform, sinusoid,
                  [](Signal, Signal y) { add_sinusoids(std::array{Sinusoid{1, 0, 0.01F}}, y.reshape<4096>()); });
BENCHMARK_CAPTURE(waveform, phase, [](Signal x, Signal) {
  static std::vector<double> phases(x.size() + 1);
  accumulate_phase(x.reshape<4096>(), 0.02, VectorView<double>(phases.data(), phases.size()));
});

}  // namespace
}  // namespace ingot::test
