#include <cstdint>

#include <benchmark/benchmark.h>

#include <ingot/kernels/activation.hpp>
#include <ingot/kernels/layer_norm.hpp>
#include <ingot/kernels/map.hpp>
#include <ingot/kernels/pooling.hpp>
#include <ingot/kernels/quantize.hpp>
#include <ingot/kernels/rotate.hpp>
#include <ingot/kernels/softmax.hpp>
#include <ingot/tensor/tensor.hpp>

#include "rate.hpp"
#include "support/random.hpp"

namespace ingot::test {
namespace {

using Block = View<float, 64, 1024>;
constexpr size_t block_size = size_t{64} * 1024;

template <class Kernel>
void elementwise(benchmark::State& state, const Kernel& kernel) {
  Tensor<float, 64, 1024> x;
  Tensor<float, 64, 1024> y;
  Random().fill(x.view(), -4, 4);
  measure(state, "values", x.size(), [&] { kernel(x.view(), y.view()); });
}

BENCHMARK_CAPTURE(elementwise, silu, [](Block x, Block y) { activate(x, {Activation::silu}, y); });
BENCHMARK_CAPTURE(elementwise, tanh, [](Block x, Block y) { activate(x, {Activation::tanh}, y); });
BENCHMARK_CAPTURE(elementwise, softmax, [](Block x, Block y) { softmax(x, y); });
BENCHMARK_CAPTURE(elementwise, layer_norm, [](Block x, Block y) {
  for (size_t row = 0; row < x.extent(0); ++row) layer_norm(x[row], {x[0].data(), x[1].data()}, y[row]);
});
BENCHMARK_CAPTURE(elementwise, pool, [](Block x, Block y) { global_average_pool(x, y[0]); });
BENCHMARK_CAPTURE(elementwise, rotate,
                  [](Block x, Block y) { rotate(x.reshape<block_size>(), 128, y.reshape<block_size>()); });
BENCHMARK_CAPTURE(elementwise, map_tanh, [](Block x, Block y) { map(x, y, [](auto v) { return xsimd::tanh(v); }); });
BENCHMARK_CAPTURE(elementwise, quantize, [](Block x, Block y) {
  const VectorView<std::uint8_t> bytes(reinterpret_cast<std::uint8_t*>(y.data()), x.size());
  quantize(x.reshape<block_size>(), peak(x.reshape<block_size>()), bytes);
});

}  // namespace
}  // namespace ingot::test
