#include <benchmark/benchmark.h>

#include <ingot/kernels/small_recurrent.hpp>
#include <ingot/tensor/tensor.hpp>

#include "rate.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

void small_matmul_of_32(benchmark::State& state) {
  constexpr size_t width = 32;
  const auto rows = static_cast<size_t>(state.range(0));
  const Packed weights(Random().values(width * width), {width, width}, Precision::f32);
  const PackedMatrix matrix = weights.matrix();
  const Tensor<float, dynamic_extent, width> x(rows);
  Tensor<float, dynamic_extent, width> y(rows);
  const auto input = [&](size_t row, size_t /*tap*/) { return x.data() + row * width; };
  measure(state, "MAC", rows * width * width,
          [&] { small_matmul<SmallShape{width, width}, Activation::relu>(input, matrix, {}, y.view()); });
}

template <Cell Kind>
void small_recurrent_of_16(benchmark::State& state) {
  constexpr size_t width = 16;
  constexpr size_t gates = gates_of(Kind) * width;
  const auto steps = static_cast<size_t>(state.range(0));
  const Packed weights(Random().values(gates * width), {gates, width}, Precision::f32);
  const PackedMatrix matrix = weights.matrix();
  Tensor<float, dynamic_extent, width> x(steps);
  Random().fill(x.view());
  Tensor<float, dynamic_extent, width> y(steps);
  Tensor<float, 2, width> memory;
  measure(state, "steps", steps,
          [&] { small_recurrent<Kind, width>(x.view(), matrix, matrix, {memory[0], memory[1]}, y.view()); });
}

void gru_cell_of_512(benchmark::State& state) {
  Tensor<float, 1536> gates;
  Random().fill(gates.view());
  Tensor<float, 512> hidden;
  measure(state, "steps", 1, [&] { gru_cell(gates, gates, hidden); });
}

BENCHMARK(small_matmul_of_32)->Arg(1)->Arg(64);
BENCHMARK(small_recurrent_of_16<Cell::gru>)->Arg(1)->Arg(64);
BENCHMARK(small_recurrent_of_16<Cell::lstm>)->Arg(1)->Arg(64);
BENCHMARK(gru_cell_of_512);

}  // namespace
}  // namespace ingot::test
