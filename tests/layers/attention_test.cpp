#include <algorithm>
#include <cstdint>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/core/thread_pool.hpp>
#include <ingot/layers/attention.hpp>
#include <ingot/layers/workspace.hpp>

#include "support/errors.hpp"
#include "support/random.hpp"
#include "support/transformer.hpp"

namespace ingot::test {

TEST_CASE("Attention over a rolling cache, and without one, equals plain loops") {
  constexpr size_t length = 230;
  constexpr size_t head = 24;
  constexpr size_t width = 3 * head;
  using Heads = Attention<3, head>;
  ThreadPool pool(2);
  for (const size_t chunk : {1, 4, 7, 14}) {
    CAPTURE(chunk);
    const AttentionMask mask{.chunk = chunk, .past = 56};
    const size_t farthest = mask.past + chunk - 1;
    Tensor<float, length, 3 * width> joined;
    Tensor<float, dynamic_extent, width> projected(farthest + chunk);
    Tensor<float, 2, width> biases;
    Random random;
    random.fill(joined.view());
    random.fill(projected.view());
    random.fill(biases.view());
    std::vector<float> storage(Heads::Positions::size(projected.extent(0)));
    const Heads::Positions positions(projected, farthest, biases[0].data(), biases[1].data(), storage);
    const QueriesKeysValues x = QueriesKeysValues::split(joined);

    std::vector<double> want;
    for (size_t row = 0; row < length; ++row) {
      for (size_t first = 0; first < width; first += head) {
        const Range mine{first, first + head};
        const PlainAttention plain{x.queries.channels(mine),
                                   x.keys.channels(mine),
                                   x.values.channels(mine),
                                   mask,
                                   projected.view().channels(mine),
                                   farthest,
                                   &biases(0, first),
                                   &biases(1, first)};
        for (const double value : plain.row(row)) want.push_back(value);
      }
    }

    const auto whole = [&](Context context) { return Heads::attend(x, mask, context, positions); };
    Workspace workspace(whole, pool);
    CHECK(Difference(workspace(whole).flat(), want).largest < 1e-6);

    Heads::Cache cache(mask.past + chunk);
    std::vector<float> streamed;
    while (cache.length() < length) {
      const Range rows{cache.length(), std::min(length, cache.length() + chunk * random.between(0, 90 / chunk))};
      const auto y = workspace([&](Context context) {
        return Heads::attend(QueriesKeysValues::split(joined.view().rows(rows)), cache, mask, context, positions);
      });
      streamed.insert(streamed.end(), y.data(), y.data() + y.size());
    }
    CHECK(Difference(streamed, want).largest < 1e-6);
  }
}

TEST_CASE("a rolling cache of bytes stays close to floats") {
  constexpr AttentionMask mask{.past = 20};
  Tensor<float, 75, 96> joined;
  Random().fill(joined.view());
  const auto exact = [&](Context context) {
    return Attention<2, 16>::attend(QueriesKeysValues::split(joined), mask, context);
  };
  using Heads = Attention<2, 16, std::int8_t>;
  Heads::Cache cache(mask.past + 1);
  const auto rolled = [&](Context context) {
    return Heads::attend(QueriesKeysValues::split(joined), cache, mask, context);
  };
  CHECK(Difference(Workspace(rolled)(rolled).flat(), Workspace(exact)(exact).flat()).largest < 0.01);
}

}  // namespace ingot::test
