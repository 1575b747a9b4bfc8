#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/top_k.hpp>

#include "support/trials.hpp"

namespace ingot::test {

TEST_CASE("top_k equals a stable sort, in which a NaN comes before all") {
  using Limits = std::numeric_limits<float>;
  for_each_trial(100, [](Trial& trial) {
    const VectorView<float> x = trial.zeros(trial.between(1, 150));
    for (float& value : x) value = static_cast<float>(trial.between(0, 30)) - 200;
    for (size_t odd = trial.number % 8; odd > 3; --odd) {
      x[trial.between(0, x.size() - 1)] =
          std::array{Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()}[trial.between(0, 2)];
    }
    std::vector<size_t> order(x.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(
        order, [&](size_t a, size_t b) { return x[a] > x[b] || (std::isnan(x[a]) && !std::isnan(x[b])); });
    for (const size_t count : {size_t{0}, size_t{1}, x.size() / 3, x.size()}) {
      const VectorView<Ranked> best = trial.zeros<Ranked>(count);
      top_k(x, best.flat());
      REQUIRE(std::ranges::equal(best, std::span(order).first(count), [&](Ranked got, size_t want) {
        return got.index == want && (got.value == x[want] || std::isnan(x[want]));
      }));
    }
  });
}

}  // namespace ingot::test
