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

/// A few rows against 0.6 G weights, as in one step of a stream.
template <Precision P>
void matmul_from_memory(benchmark::State& state) {
  constexpr Shape shape{4096, 1024};
  constexpr size_t matrices = 144;
  const auto rows = static_cast<size_t>(state.range(0));
  const MatrixFormat format = format_of(shape, P);
  const Buffer weights(matrices * format.bytes());
  const Tensor<ActivationOf<P>, dynamic_extent, shape[1]> x(rows);
  Tensor<float, dynamic_extent, shape[0]> y(rows);
  measure(state, "bytes", weights.size(), [&] {
    for (size_t at = 0; at < weights.size(); at += format.bytes()) matmul<P>({x}, {format, weights.data() + at}, {}, y);
  });
}

void streaming_rows(benchmark::Benchmark* family) {
  family->ArgName("rows")->Arg(1)->Arg(7)->Arg(14)->Arg(56)->Unit(benchmark::kMillisecond);
}

void matmul_shapes(benchmark::Benchmark* family) {
  family->ArgNames({"rows", "in", "out"});
  family->Args({784, 16, 96})->Args({196, 576, 96})->Args({49, 320, 1280})->Args({1, 1280, 1000});
  family->Args({256, 1024, 1024})->Args({101, 333, 77});
}

BENCHMARK(matmul_in_cache<Precision::f32>)->Apply(matmul_shapes);
BENCHMARK(matmul_in_cache<Precision::int16>)->Apply(matmul_shapes);
BENCHMARK(matmul_in_cache<Precision::int8>)->Apply(matmul_shapes);
BENCHMARK(matmul_in_cache<Precision::int4>)->Apply(matmul_shapes);
BENCHMARK(matmul_from_memory<Precision::int8>)->Apply(streaming_rows);
BENCHMARK(matmul_from_memory<Precision::int4>)->Apply(streaming_rows);

}  // namespace
}  // namespace ingot::test
