#include <benchmark/benchmark.h>

#include <ingot/kernels/attention.hpp>
#include <ingot/tensor/tensor.hpp>

#include "rate.hpp"
#include "support/random.hpp"

namespace ingot::test {
namespace {

template <class T>
void unmasked_attention(benchmark::State& state) {
  const auto queries = static_cast<size_t>(state.range(0));
  const auto keys = static_cast<size_t>(state.range(1));
  const auto head_size = static_cast<size_t>(state.range(2));
  Tensor<float, dynamic_extent, dynamic_extent> x(keys, head_size);
  Tensor<float, dynamic_extent, dynamic_extent> y(queries, head_size);
  Random().fill(x.view());
  KeyValues<T> head{nullptr, head_size, round_up(keys, panel_width)};
  Tensor<T, dynamic_extent> storage(head.size());
  head.data = storage.data();
  store_keys(x, 0, head);
  store_values(x, 0, head);
  measure(state, "multiply-adds", 2 * queries * keys * head_size,
          [&] { attention<T>({x.view().rows({0, queries}), head, keys, AttentionMask::none()}, y); });
}

void attention_sizes(benchmark::Benchmark* benchmark) {
  benchmark->ArgNames({"queries", "keys", "head"});
  benchmark->Args({1, 1024, 64})->Args({256, 256, 64})->Args({14, 70, 128})->Args({188, 188, 128});
}
BENCHMARK(unmasked_attention<float>)->Apply(attention_sizes);
BENCHMARK(unmasked_attention<Half>)->Apply(attention_sizes);
BENCHMARK(unmasked_attention<std::int8_t>)->Apply(attention_sizes);

}  // namespace
}  // namespace ingot::test
