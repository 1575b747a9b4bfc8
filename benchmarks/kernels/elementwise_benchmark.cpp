#include <cstdint>

#include <benchmark/benchmark.h>

#include <ingot/kernels/activation.hpp>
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

using Block = View<float, 4, 1024>;

template <class Kernel>
void elementwise(benchmark::State& state, const Kernel& kernel) {
  Tensor<float, 4, 1024> x;
  Tensor<float, 4, 1024> y;
  Random().fill(x.view(), -4, 4);
  measure(state, "values", x.size(), [&] { kernel(x.view(), y.view()); });
}

BENCHMARK_CAPTURE(elementwise, silu, [](Block x, Block y) { activate(x, {Activation::silu}, y); });
BENCHMARK_CAPTURE(elementwise, tanh, [](Block x, Block y) { activate(x, {Activation::tanh}, y); });
BENCHMARK_CAPTURE(elementwise, softmax, [](Block x, Block y) { softmax(x, y); });
BENCHMARK_CAPTURE(elementwise, pool, [](Block x, Block y) { global_average_pool(x, y[0]); });
BENCHMARK_CAPTURE(elementwise, rotate, [](Block x, Block y) { rotate(x.reshape<4096>(), 128, y.reshape<4096>()); });
BENCHMARK_CAPTURE(elementwise, map_tanh, [](Block x, Block y) { map(x, y, [](auto v) { return xsimd::tanh(v); }); });
BENCHMARK_CAPTURE(elementwise, quantize, [](Block x, Block y) {
  const VectorView<std::uint8_t> bytes(reinterpret_cast<std::uint8_t*>(y.data()), x.size());
  quantize(x.reshape<4096>(), peak(x.reshape<4096>()), bytes);
});

}  // namespace
}  // namespace ingot::test
