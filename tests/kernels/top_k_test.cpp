#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/softmax.hpp>
#include <ingot/kernels/top_k.hpp>

#include "support/guarded.hpp"
#include "support/random.hpp"
#include "support/targets.hpp"

namespace ingot::test {

TEST_CASE("top_k equals a stable sort, and log_sum_exp a plain loop") {
  for_each_target([] {
    Random random;
    for (size_t size = 1; size < 150; size += 3) {
      const GuardedVector<> x(size);
      double sum = 0;
      for (float& value : x) {
        value = static_cast<float>(random.between(0, 30)) - 200;
        sum += std::exp(static_cast<double>(value));
      }
      REQUIRE(std::abs(log_sum_exp(x) - std::log(sum)) < 2e-5);

      std::vector<size_t> order(size);
      std::iota(order.begin(), order.end(), 0);
      std::ranges::stable_sort(order, [&](size_t a, size_t b) { return x[a] > x[b]; });
      for (const size_t count : {size_t{0}, size_t{1}, size / 3, size}) {
        std::vector<Ranked> best(count);
        top_k(x, best);
        REQUIRE(std::ranges::equal(best, std::span(order).first(count),
                                   [&](Ranked got, size_t want) { return got.index == want && got.value == x[want]; }));
      }
    }
  });
}

}  // namespace ingot::test
