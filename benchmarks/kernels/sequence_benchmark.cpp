#include <benchmark/benchmark.h>

#include <ingot/kernels/argmax.hpp>
#include <ingot/kernels/depthwise_conv1d.hpp>
#include <ingot/kernels/glu.hpp>
#include <ingot/kernels/lstm_cell.hpp>
#include <ingot/tensor/tensor.hpp>

#include "rate.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

void depthwise_conv1d_frames(benchmark::State& state) {
  const auto frames = static_cast<size_t>(state.range(0));
  Random random;
  const Packed weights(random.values(size_t{1024} * 9), {1024, 1, 9}, Precision::f32);
  Tensor<float, dynamic_extent, 1024> x(frames + 8);
  Tensor<float, dynamic_extent, 1024> y(frames);
  random.fill(x.view());
  measure(state, "MAC", y.size() * 9, [&] { depthwise_conv1d(x, weights.matrix(), y); });
}

void glu_frames(benchmark::State& state) {
  Tensor<float, 7, 2048> x;
  Tensor<float, 7, 1024> y;
  Random().fill(x.view(), -4, 4);
  measure(state, "values", y.size(), [&] { glu(x, y); });
}

void lstm_cell_step(benchmark::State& state) {
  Tensor<float, 2560> gates;
  Tensor<float, 2, 640> memory;
  Random().fill(gates.view(), -4, 4);
  measure(state, "cells", 640, [&] { lstm_cell(gates, gates, memory[0], memory[1]); });
}

void argmax_logits(benchmark::State& state) {
  Tensor<float, 13088> logits;
  logits[logits.size() - 1] = 1;
  measure(state, "values", logits.size(), [&] { benchmark::DoNotOptimize(argmax(logits)); });
}

BENCHMARK(depthwise_conv1d_frames)->Arg(1)->Arg(7)->Arg(100);
BENCHMARK(glu_frames);
BENCHMARK(lstm_cell_step);
BENCHMARK(argmax_logits);

}  // namespace
}  // namespace ingot::test
