// Host threads run the recogniser, the decoder and the vocoder side by side, as fast as they can. `cores` is the work
// that they get done, in units of one thread that has the machine to itself.

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <deque>
#include <thread>
#include <vector>

#include <benchmark/benchmark.h>

#include <ingot/core/thread_pool.hpp>

#include "models/live/jobs.hpp"
#include "rate.hpp"

namespace ingot::test {
namespace {

enum class Pools : std::uint8_t { none, one, one_each };

constexpr std::array job_makers{recognizer_chunks, decoder_tokens, vocoder_chunks};

/// Runs each job on a thread of its own for a second, and returns their steps a second.
std::vector<double> rates_of(const std::vector<Job>& jobs) {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  std::vector<double> rates(jobs.size());
  std::vector<std::thread> hosts;
  hosts.reserve(jobs.size());
  for (size_t index = 0; index < jobs.size(); ++index) {
    hosts.emplace_back([&, index] {
      for (; Clock::now() - start < std::chrono::seconds(1); ++rates[index]) jobs[index]();
    });
  }
  for (std::thread& host : hosts) host.join();
  for (double& rate : rates) rate /= std::chrono::duration<double>(Clock::now() - start).count();
  return rates;
}

void side_by_side(benchmark::State& state, Pools pools) {
  static const std::array alone{rates_of({recognizer_chunks({})})[0], rates_of({decoder_tokens({})})[0],
                                rates_of({vocoder_chunks({})})[0]};
  std::deque<ThreadPool> made;
  std::vector<Job> jobs(static_cast<size_t>(state.range(0)));
  for (size_t host = 0; host < jobs.size(); ++host) {
    if (pools == Pools::one_each || (pools == Pools::one && host == 0)) made.emplace_back();
    jobs[host] = job_makers[host % job_makers.size()](made.empty() ? Executor() : Executor(made.back()));
  }
  std::vector<double> rates;
  for ([[maybe_unused]] auto iteration : state) rates = rates_of(jobs);
  for (size_t host = 0; host < jobs.size(); ++host) {
    const double share = rates[host] / alone[host % alone.size()];
    state.counters[std::array{"recognizer", "decoder", "vocoder"}[host % alone.size()]] += share;
    state.counters["cores"] += share;
  }
}

/// One recogniser on a pool that was asked for this many threads, and may have been told of as many cores.
void too_many_threads(benchmark::State& state) {
  const auto threads = static_cast<size_t>(state.range(0));
  ThreadPool pool(threads, state.range(1) == 0 ? available_cores() : threads);
  measure(state, "chunks", 1, recognizer_chunks(pool));
}

void from_few_to_many_hosts(benchmark::Benchmark* family) {
  family->ArgName("hosts")->Arg(1)->Arg(2)->Arg(3)->Arg(8)->Arg(32)->Iterations(1)->Unit(benchmark::kSecond);
}

BENCHMARK(too_many_threads)
    ->ArgNames({"threads", "misled"})
    ->Args({1, 0})
    ->ArgsProduct({{2, 8, 32}, {0, 1}})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(side_by_side, no_pool, Pools::none)->Apply(from_few_to_many_hosts);
BENCHMARK_CAPTURE(side_by_side, one_pool, Pools::one)->Apply(from_few_to_many_hosts);
BENCHMARK_CAPTURE(side_by_side, a_pool_each, Pools::one_each)->Apply(from_few_to_many_hosts);

}  // namespace
}  // namespace ingot::test
