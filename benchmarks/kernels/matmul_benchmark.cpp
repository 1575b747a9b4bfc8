#include <benchmark/benchmark.h>

#include <ingot/kernels/matmul.hpp>
#include <ingot/tensor/tensor.hpp>

#include "rate.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

template <Precision P>
void matmul_in_cache(benchmark::State& state) {
  const auto rows = static_cast<size_t>(state.range(0));
  const auto inputs = static_cast<size_t>(state.range(1));
  const auto outputs = static_cast<size_t>(state.range(2));
  Random random;
  const Packed weights(random.values(outputs * inputs), {outputs, inputs}, P, random.values(outputs));
  Tensor<ActivationOf<P>, dynamic_extent, dynamic_extent> x(rows, inputs);
  fill(x.view(), 3);
  Tensor<float, dynamic_extent, dynamic_extent> y(rows, outputs);
  measure(state, "MAC", rows * inputs * outputs, [&] { matmul<P>({x}, weights.matrix(), {Activation::relu6}, y); });
}

void matmul_shapes(benchmark::Benchmark* family) {
  family->ArgNames({"rows", "in", "out"});
  family->Args({784, 16, 96})->Args({196, 576, 96})->Args({49, 320, 1280})->Args({1, 1280, 1000});
  family->Args({256, 1024, 1024})->Args({101, 333, 77});
}

BENCHMARK(matmul_in_cache<Precision::f32>)->Apply(matmul_shapes);
BENCHMARK(matmul_in_cache<Precision::int16>)->Apply(matmul_shapes);
BENCHMARK(matmul_in_cache<Precision::int8>)->Apply(matmul_shapes);

}  // namespace
}  // namespace ingot::test
