// The weights are random, which does not change the time.

#include <array>
#include <cstdio>
#include <memory>
#include <vector>

#include <benchmark/benchmark.h>

#include <ingot/audio/sample_queue.hpp>
#include <ingot/audio/switcher.hpp>

#include "rate.hpp"
#include "support/effect.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

constexpr size_t block = 64;

constexpr WeightTable knob_table{"effect", {}, effect_tensors<1>};
using KnobEffect = example::Effect<knob_table>;

const KnobEffect& knob_effect() {
  static RandomWeights random(knob_table);
  static const auto model = random.load<KnobEffect>();
  return model;
}

std::unique_ptr<Processor> new_processor() { return *make_processor(knob_effect(), {.max_frames = block}); }

/// A block with the knob on the move. A fade, if there is one, never ends.
void effect_block(benchmark::State& state) {
  Switcher switcher(new_processor(), size_t{1} << 40U);
  if (state.range(0) != 0) *switcher.offer(new_processor());
  std::vector<float> samples = Random().values(block);
  float knob = 0;
  measure(state, "samples", block, [&] {
    knob = 1 - knob;
    switcher.process(std::array{samples.data()}, block, {&knob, 1});
  });
}
BENCHMARK(effect_block)->ArgName("fading")->Arg(0)->Arg(1);

/// What a swap costs the other thread.
void effect_make_and_offer(benchmark::State& state) {
  Switcher switcher(new_processor());
  measure(state, "offers", 1, [&] { *switcher.offer(new_processor()); });
}
BENCHMARK(effect_make_and_offer);

void effect_reset(benchmark::State& state) {
  const auto processor = new_processor();
  measure(state, "resets", 1, [&] { processor->reset(); });
}
BENCHMARK(effect_reset);

/// The watcher is called after each block, and a long pass would hide it.
void effect_long_push(benchmark::State& state) {
  Stream stream(knob_effect(), {.max_frames = block});
  Tensor<float, dynamic_extent, 2> input(1000 * block);
  const auto receive = [](auto frames) { benchmark::DoNotOptimize(frames); };
  const auto watch = [](Progress progress) {
    benchmark::DoNotOptimize(progress);
    return true;
  };
  measure(state, "samples", input.extent(0), [&] {
    if (state.range(0) == 0) return stream.push(input.view(), receive);
    stream.push(input.view(), receive, watch);
  });
}
BENCHMARK(effect_long_push)->ArgName("watched")->Arg(0)->Arg(1);

/// 10 ms at 48 kHz, in and out again on one thread.
void queue_block(benchmark::State& state) {
  SampleQueue queue(size_t{1} << 16U);
  std::vector<float> samples(480);
  measure(state, "samples", samples.size(), [&] {
    queue.write(samples);
    benchmark::DoNotOptimize(queue.read(samples));
  });
}
BENCHMARK(queue_block);

/// 16 MB of weights that need no packing, as those of an imported file do not.
struct Bulk {
  static constexpr size_t size = size_t{1} << 22U;
  static constexpr std::array<Descriptor, 1> tensors{{{"bulk", {size}}}};
  static constexpr WeightTable table{"bulk", {}, tensors};

  Weights weights;
  View<const float, size> values = weights.tensor<size>(at<table, "bulk">);
};

/// A weight file after as many other bytes as the benchmark's argument says.
Buffer package(const benchmark::State& state) {
  RandomWeights random(Bulk::table);
  const Bytes file = random.file();
  Buffer whole(static_cast<size_t>(state.range(0)) + file.size());
  std::ranges::copy(file, whole.data() + state.range(0));
  return whole;
}

void load_from_memory(benchmark::State& state) {
  const Buffer whole = package(state);
  const Bytes file = Bytes(whole.data(), whole.size()).subspan(static_cast<size_t>(state.range(0)));
  measure(state, "bytes", file.size(), [&] { load<Bulk>(file)->weights.prefault(); });
}
BENCHMARK(load_from_memory)->ArgName("offset")->Arg(64)->Arg(4);

#ifndef _WIN32
void load_from_descriptor(benchmark::State& state) {
  const Buffer whole = package(state);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  if (!file || std::fwrite(whole.data(), whole.size(), 1, file.get()) != 1 || std::fflush(file.get()) != 0) {
    return state.SkipWithError("a temporary file cannot be written");
  }
  const auto offset = static_cast<size_t>(state.range(0));
  measure(state, "bytes", whole.size() - offset, [&] {
    load<Bulk>(*MappedFile::open(fileno(file.get()), offset, whole.size() - offset))->weights.prefault();
  });
}
BENCHMARK(load_from_descriptor)->ArgName("offset")->Arg(64)->Arg(4);
#endif

}  // namespace
}  // namespace ingot::test
