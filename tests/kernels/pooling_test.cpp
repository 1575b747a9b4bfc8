#include <algorithm>
#include <cmath>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/pooling.hpp>

#include "support/trials.hpp"

namespace ingot::test {

TEST_CASE("global_average_pool equals a plain loop") {
  for_each_trial(50, [](Trial& trial) {
    const MatrixView<float> x = trial.matrix(trial.between(1, 60), trial.number);
    const auto want = tabulate(trial.number, [&](size_t at) {
      return sum_of(x.extent(0), [&](size_t row) { return x(row, at); }) / static_cast<double>(x.extent(0));
    });
    const VectorView<float> y = trial.vector(trial.number);
    global_average_pool(x, y);
    REQUIRE(Difference(y, want).largest < 3e-7);
  });
}

TEST_CASE("sum_pool and max_pool equal a plain loop, and keep a NaN") {
  for_each_trial(50, [](Trial& trial) {
    const size_t height = trial.between(1, 4);
    const size_t width = trial.between(1, 4);
    const GridView<float> x = trial.grid(height, width, trial.number, -2, -1);
    const auto channel = [&](size_t at) {
      return tabulate(height, width, [&](size_t row, size_t column) { return x(row, column, at); });
    };
    const VectorView<float> y = trial.vector(trial.number);
    sum_pool(x, 0.25F, y);
    const auto sums = tabulate(y.size(), [&](size_t at) {
      return sum_of(height * width, [&](size_t pixel) { return x(pixel / width, pixel % width, at) / 4; });
    });
    REQUIRE(Difference(y, sums).relative < 3e-7);
    max_pool(x, y);
    REQUIRE(Difference(y, tabulate(y.size(), [&](size_t at) { return std::ranges::max(channel(at)); })).largest == 0);
    x(height / 2, width / 2, 0) = std::nanf("");
    max_pool(x, y);
    REQUIRE(std::isnan(y[0]));
  });
}

}  // namespace ingot::test
