// The weights are random, which does not change the time. benchmarks/compare.py has trained ones, errors and peers.

#include <benchmark/benchmark.h>

#include <ingot/core/thread_pool.hpp>
#include <ingot/models/classifier.hpp>
#include <ingot/models/mobilenet_v2.hpp>

#include "rate.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

template <Precision P, size_t WidthPercent, size_t Side>
void mobilenet(benchmark::State& state) {
  constexpr mobilenet_v2::Config config{P, WidthPercent, Side, Side};
  using Model = MobileNetV2<mobilenet_v2::table<config>>;
  RandomWeights random(mobilenet_v2::table<config>);
  const auto model = random.load<Model>();
  ThreadPool pool(static_cast<size_t>(state.range(0)));
  Classifier classifier(model, pool);
  Tensor<float, Side, Side, 3> input;
  Random().fill(input.view());
  measure(state, "images", 1, [&] { benchmark::DoNotOptimize(classifier(typename Model::Input(input.view()))); });
  state.counters["scratch"] = static_cast<double>(classifier.scratch_bytes());
}

void on_one_and_two_threads(benchmark::Benchmark* family) {
  family->ArgName("threads")->Arg(1)->Arg(2)->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK(mobilenet<Precision::f32, 100, 224>)->Apply(on_one_and_two_threads);
BENCHMARK(mobilenet<Precision::int16, 100, 224>)->Apply(on_one_and_two_threads);
BENCHMARK(mobilenet<Precision::int8, 100, 224>)->Apply(on_one_and_two_threads);
BENCHMARK(mobilenet<Precision::int16, 35, 96>)->Apply(on_one_and_two_threads);
BENCHMARK(mobilenet<Precision::int16, 140, 708>)->Apply(on_one_and_two_threads);

}  // namespace
}  // namespace ingot::test
