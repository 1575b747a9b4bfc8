// The weights are random, which does not change the time. benchmarks/compare.py has trained ones, errors and peers.

#include <benchmark/benchmark.h>

#include <ingot/core/thread_pool.hpp>
#include <ingot/models/hift.hpp>

#include "rate.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

/// One push into a stream that is under way.
void hift_push(benchmark::State& state) {
  constexpr const WeightTable& table = hift::table<hift::Config{}>;
  static RandomWeights random(table);
  static const auto model = random.load<Hift<table>>();
  ThreadPool pool(static_cast<size_t>(state.range(0)));
  Stream stream(model, {.executor = pool});
  Tensor<float, dynamic_extent, 80> mel(state.range(1));
  Random().fill(mel.view(), -8, 0);
  bool warm = false;
  const auto push = [&] { stream.push(mel.view(), [&](auto) { warm = true; }); };
  while (!warm) push();
  measure(state, "frames", mel.extent(0), push);
  state.counters["scratch"] = static_cast<double>(stream.scratch_bytes());
}

BENCHMARK(hift_push)
    ->ArgNames({"threads", "frames"})
    ->ArgsProduct({{1, 2}, {1, 10, 192}})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace ingot::test
