// The weights are random, which does not change the time. benchmarks/compare.py has trained ones, errors and peers.

#include <vector>

#include <benchmark/benchmark.h>

#include <ingot/core/thread_pool.hpp>
#include <ingot/models/decoder.hpp>
#include <ingot/models/generator.hpp>

#include "rate.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

/// One pass in which each of some sequences brings new tokens after cached ones.
template <decoder::Config Config>
void pass(benchmark::State& state) {
  using Model = Decoder<decoder::table<Config>>;
  static RandomWeights random(decoder::table<Config>);
  static const auto model = random.load<Model>();
  const auto argument = [&](size_t index) { return static_cast<size_t>(state.range(index)); };
  const size_t cached = argument(1);
  const std::vector<TokenId> tokens(argument(2), 1);
  ThreadPool pool(argument(3));
  Generator generator(model, {.executor = pool});
  typename Model::Cache prefix(cached + tokens.size());
  *generator.read(prefix, std::vector<TokenId>(cached, 2));
  std::vector caches(argument(0), prefix);
  std::vector<typename Model::Feed> feeds;
  feeds.reserve(caches.size());
  for (auto& cache : caches) feeds.push_back({&cache, tokens});
  measure(state, "tokens", feeds.size() * tokens.size(), [&] {
    *generator.read(feeds, [](const auto& output) { benchmark::DoNotOptimize(output.logits.data()); });
    for (auto& cache : caches) cache.truncate(cached);
  });
  state.counters["scratch"] = static_cast<double>(generator.scratch_bytes());
}

template <long Context>
void typical_passes(benchmark::Benchmark* family) {
  family->ArgNames({"sequences", "cached", "new", "threads"})->UseRealTime()->Unit(benchmark::kMillisecond);
  for (const long threads : {1, 2}) {
    family->Args({1, 0, 256, threads})->Args({1, 0, 1, threads})->Args({1, Context - 1, 1, threads});
    family->Args({8, 64, 1, threads});
  }
}

BENCHMARK(pass<decoder::gpt2>)->Apply(typical_passes<1024>);
BENCHMARK(pass<decoder::opt_125m>)->Apply(typical_passes<2048>);

}  // namespace
}  // namespace ingot::test
