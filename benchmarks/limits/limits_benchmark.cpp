// What the machine can do at best with the active target: multiply-adds a second, and bytes read from memory.

#include <array>
#include <cstdint>
#include <type_traits>

#include <benchmark/benchmark.h>

#include <ingot/core/buffer.hpp>
#include <ingot/core/thread_pool.hpp>
#include <ingot/simd/dot.hpp>
#include <ingot/weights/descriptor.hpp>

#include "rate.hpp"

#define INGOT_KERNEL "limits/peak-inl.hpp"
#include <ingot/simd/for_each_target.inc>

namespace ingot::test {
namespace {

template <Precision P>
void multiply_adds(benchmark::State& state) {
  ThreadPool pool(static_cast<size_t>(state.range(0)));
  const auto work = [](size_t /*thread*/) {
    std::array<std::conditional_t<P == Precision::f32, float, std::int32_t>, 512> values{};
    benchmark::DoNotOptimize(values);
    const size_t count = INGOT_DISPATCH_DOT(multiply_in_registers<P>(1'000'000, values.data()));
    benchmark::DoNotOptimize(values);
    return count;
  };
  measure(state, "rate", work(0) * pool.concurrency(), [&] { pool.run(pool.concurrency(), work); });
}

void memory(benchmark::State& state) {
  static const Buffer bytes(size_t{512} << 20U);  // Far beyond any cache.
  ThreadPool pool(static_cast<size_t>(state.range(0)));
  const size_t share = bytes.size() / sizeof(std::int32_t) / pool.concurrency();
  const auto work = [&](size_t thread) {
    const std::int32_t* const values = reinterpret_cast<const std::int32_t*>(bytes.data()) + thread * share;
    benchmark::DoNotOptimize(INGOT_DISPATCH(read_all(values, share, static_cast<size_t>(state.range(1)))));
  };
  measure(state, "rate", bytes.size(), [&] { pool.run(pool.concurrency(), work); });
}

void on_each_thread_count(benchmark::Benchmark* family) {
  family->ArgName("threads")->ArgsProduct({thread_counts()})->UseRealTime();
}

BENCHMARK(multiply_adds<Precision::f32>)->Name("f32")->Apply(on_each_thread_count);
BENCHMARK(multiply_adds<Precision::int16>)->Name("16bit")->Apply(on_each_thread_count);
BENCHMARK(multiply_adds<Precision::int8>)->Name("int8")->Apply(on_each_thread_count);
BENCHMARK(memory)->ArgNames({"threads", "streams"})->ArgsProduct({thread_counts(), {1, 4, 8}})->UseRealTime();

}  // namespace
}  // namespace ingot::test
