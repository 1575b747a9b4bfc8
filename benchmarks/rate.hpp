#pragma once

#include <string>

#include <benchmark/benchmark.h>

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

}  // namespace ingot::test
