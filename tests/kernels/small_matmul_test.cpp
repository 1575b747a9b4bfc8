#include <algorithm>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/small_matmul.hpp>

#include "support/trials.hpp"

namespace ingot::test {
namespace {

template <SmallShape Small>
void check_small_matmul(Trial& trial) {
  constexpr size_t run = Small.inputs * Small.taps;
  const size_t rows = trial.number;
  const std::vector<float> weights = trial.values(Small.outputs * run);
  const std::vector<float> bias = trial.values(Small.outputs);
  const MatrixView<float> x = trial.matrix(rows + Small.taps - 1, Small.inputs);
  const MatrixView<float> residual = trial.matrix(rows, Small.outputs);
  const auto want = tabulate(rows, Small.outputs, [&](size_t row, size_t output) {
    const auto term = [&](size_t at) {
      return double{weights[output * run + at]} * x(row + at % Small.taps, at / Small.taps);
    };
    return residual(row, output) + 0.5 * std::max(bias[output] + sum_of(run, term), 0.0);
  });
  const MatrixView<float> y = trial.matrix(rows, Small.outputs);
  small_matmul<Small, Activation::relu>(
      [&](size_t row, size_t tap) { return &x(row + tap, 0); },
      trial.packed(weights, {Small.outputs, Small.inputs, Small.taps}, Precision::f32, bias),
      {.residual = residual, .gain = 0.5F}, Frames<Small.outputs>(y));
  REQUIRE(Difference(elements(y), want).largest < 2e-6);
}

}  // namespace

TEST_CASE("small_matmul equals a plain loop, with one output and with more than the registers hold") {
  for_each_trial(9, check_small_matmul<SmallShape{1, 37}>);
  for_each_trial(9, check_small_matmul<SmallShape{53, 3, 2}>);
}

}  // namespace ingot::test
