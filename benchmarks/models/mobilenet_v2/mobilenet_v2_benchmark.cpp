// The weights are random, which does not change the time. benchmarks/compare.py has trained ones, errors and peers.

#include <algorithm>
#include <deque>
#include <string>

#include <benchmark/benchmark.h>

#include <ingot/core/thread_pool.hpp>
#include <ingot/models/classifier.hpp>
#include <ingot/models/mobilenet_v2.hpp>

#include "rate.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

/// The threads share one image. Of a batch, each takes whole images, with a classifier of its own.
template <mobilenet_v2::Config Config>
void mobilenet(benchmark::State& state) {
  using Model = MobileNetV2<mobilenet_v2::table<Config>>;
  RandomWeights random(mobilenet_v2::table<Config>);
  const auto model = random.load<Model>();
  ThreadPool pool(static_cast<size_t>(state.range(0)));
  const auto batch = static_cast<size_t>(state.range(1));
  std::deque<Classifier<Model>> classifiers;
  while (classifiers.size() < std::min(batch, pool.concurrency())) {
    classifiers.emplace_back(model, batch == 1 ? Executor(pool) : Executor());
  }
  Tensor<float, Model::height, Model::width, 3> input;
  Random().fill(input.view());
  const auto classify_share = [&](size_t thread) {
    for (size_t image = thread; image < batch; image += classifiers.size()) {
      benchmark::DoNotOptimize(classifiers[thread](typename Model::Input(input.view())));
    }
  };
  measure(state, "images", batch,
          [&] { batch == 1 ? classify_share(0) : pool.run(classifiers.size(), classify_share); });
  state.counters["scratch"] = static_cast<double>(classifiers[0].scratch_bytes());
}

/// Named as in `mobilenet/int8/width:100/side:224/threads:1/batch:1`.
template <size_t WidthPercent, size_t Side>
bool add_shape() {
  const auto add = [](const std::string& precision, void (*run)(benchmark::State&)) {
    const std::string shape = "/width:" + std::to_string(WidthPercent) + "/side:" + std::to_string(Side);
    benchmark::RegisterBenchmark("mobilenet/" + precision + shape, run)
        ->ArgNames({"threads", "batch"})
        ->ArgsProduct({thread_counts(), {1, 8}})
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
  };
  add("f32", mobilenet<mobilenet_v2::Config{Precision::f32, WidthPercent, Side, Side}>);
  add("16bit", mobilenet<mobilenet_v2::Config{Precision::int16, WidthPercent, Side, Side}>);
  add("int8", mobilenet<mobilenet_v2::Config{Precision::int8, WidthPercent, Side, Side}>);
  return true;
}

const bool shapes_added = add_shape<100, 224>() && add_shape<35, 96>() && add_shape<50, 160>() &&
                          add_shape<100, 97>() && add_shape<100, 320>() && add_shape<140, 224>();

}  // namespace
}  // namespace ingot::test
