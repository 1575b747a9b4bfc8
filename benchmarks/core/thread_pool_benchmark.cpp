#include <atomic>
#include <thread>

#include <benchmark/benchmark.h>

#include <ingot/core/thread_pool.hpp>
#include <ingot/layers/context.hpp>

namespace ingot::test {
namespace {

/// A chain of multiplications, which takes the same time on any thread.
void work_for(long steps) {
  for (unsigned long value = 3; steps != 0; --steps) benchmark::DoNotOptimize(value *= value);
}

/// What two threads take beyond one is the cost of a parallel region, since each does the same work.
void parallel_region(benchmark::State& state) {
  ThreadPool pool(static_cast<size_t>(state.range(0)));
  const Context context{.executor = pool};
  for ([[maybe_unused]] auto iteration : state) {
    context.parallel(pool.concurrency(), [&](size_t /*part*/) { work_for(state.range(1)); });
  }
}

/// The least that a region could cost: one cache line goes to another core and back.
void round_trip(benchmark::State& state) {
  std::atomic<bool> away = false;
  std::thread other([&] {
    for (auto trips = state.max_iterations; trips != 0; --trips) {
      while (!away.load()) detail::relax();
      away.store(false, std::memory_order_release);
    }
  });
  for ([[maybe_unused]] auto iteration : state) {
    away.store(true, std::memory_order_release);
    while (away.load()) detail::relax();
  }
  other.join();
}

BENCHMARK(round_trip)->UseRealTime();
BENCHMARK(parallel_region)->ArgNames({"threads", "steps"})->ArgsProduct({{1, 2}, {2000}})->UseRealTime();

}  // namespace
}  // namespace ingot::test
