// What a deadline has to allow for: the slowest calls, and those on denormal numbers.

#include <algorithm>
#include <chrono>
#include <vector>

#include <benchmark/benchmark.h>

#include <ingot/core/thread_pool.hpp>
#include <ingot/layers/stream.hpp>

#include "models/live/jobs.hpp"
#include "rate.hpp"
#include "support/effect.hpp"

namespace ingot::test {
namespace {

/// Times each step by itself, and reports microseconds.
void measure_each(benchmark::State& state, const Job& step) {
  std::vector<double> times(static_cast<size_t>(state.max_iterations));
  auto next = times.begin();
  for ([[maybe_unused]] auto iteration : state) {
    const auto start = std::chrono::steady_clock::now();
    step();
    *next++ = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  state.counters["median"] = times[times.size() / 2];
  state.counters["p99.9"] = times[(times.size() - 1) * 999 / 1000];
  state.counters["max"] = times.back();
}

/// Blocks of 64 samples, which after the first are `level` times as loud.
void effect_block(benchmark::State& state, float weight_gain, float level) {
  RandomWeights weights = decaying_effect(weight_gain);
  const auto model = weights.load<Effect>();
  Stream stream(model);
  stream.push(Random().values(64), [](auto) {});
  const std::vector<float> block = Random().values(64, -level, level);
  measure_each(state, [&] { stream.push(block, [](auto y) { benchmark::DoNotOptimize(y); }); });
}

void chunk(benchmark::State& state, Job (*make)(Executor)) { measure_each(state, make({})); }

/// With 0 threads the kernel is called bare, which shows what this CPU would charge for denormals.
void product(benchmark::State& state, float weight) {
  constexpr size_t width = 256;
  const Packed weights(std::vector(width * width, weight), {width, width}, Precision::f32);
  Tensor<float, width, width> x;
  Tensor<float, width, width> y;
  Random().fill(x.view());
  ThreadPool pool(static_cast<size_t>(state.range(0)));
  const auto run = [&](Context context) { linear<Precision::f32>(x.view(), weights.matrix(), {}, y.view(), context); };
  Workspace workspace(run, pool);
  measure(state, "MAC", width * width * width, [&] {
    state.range(0) == 0 ? matmul<Precision::f32>({x.view()}, weights.matrix(), {}, y.view()) : workspace(run);
  });
}

BENCHMARK_CAPTURE(effect_block, noise, 0.5F, 1)->Iterations(100'000);
BENCHMARK_CAPTURE(effect_block, decaying_tail, 0.5F, 0)->Iterations(100'000);
BENCHMARK_CAPTURE(effect_block, denormal_weights, 1e-40F, 1)->Iterations(100'000);
BENCHMARK_CAPTURE(effect_block, denormal_input, 0.5F, 1e-40F)->Iterations(100'000);
BENCHMARK_CAPTURE(chunk, recognizer, recognizer_chunks)->Iterations(2000);
BENCHMARK_CAPTURE(chunk, vocoder, vocoder_chunks)->Iterations(2000);
BENCHMARK_CAPTURE(product, normal_weights, 0.5F)->ArgName("threads")->DenseRange(0, 2)->UseRealTime();
BENCHMARK_CAPTURE(product, denormal_weights, 1e-40F)->ArgName("threads")->DenseRange(0, 2)->UseRealTime();

}  // namespace
}  // namespace ingot::test
