#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include <ingot/core/thread_pool.hpp>
#include <ingot/simd/target.hpp>

namespace ingot::test {

/// Times `body`, which handles `count` of `unit`, and reports their rate and the target.
template <class Body>
void measure(benchmark::State& state, const std::string& unit, size_t count, const Body& body) {
  for ([[maybe_unused]] auto iteration : state) {
    body();
    benchmark::ClobberMemory();
  }
  state.counters[unit] = {static_cast<double>(count), benchmark::Counter::kIsIterationInvariantRate};
  state.SetLabel(std::string(name_of(active_target())));
}

/// From 1 to all cores.
inline std::vector<std::int64_t> thread_counts() {
  return benchmark::CreateDenseRange(1, static_cast<std::int64_t>(available_cores()), 1);
}

}  // namespace ingot::test
