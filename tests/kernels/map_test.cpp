#include <cmath>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/map.hpp>

#include "support/trials.hpp"

namespace ingot::test {

TEST_CASE("map applies a function to a whole tensor, or to a slice and nothing beside it") {
  for_each_trial(24, [](Trial& trial) {
    const MatrixView<float> x = trial.matrix(3, trial.number);
    const auto want =
        tabulate(3, trial.number, [&](size_t row, size_t at) { return x(row, at) * std::tanh(double{x(row, at)}); });
    const MatrixView<float> y = trial.either() ? x : trial.matrix(3, trial.number);
    map(x, y, [](auto v) { return v * xsimd::tanh(v); });
    REQUIRE(Difference(elements(y), want).largest < 3e-7);
  });
}

}  // namespace ingot::test
