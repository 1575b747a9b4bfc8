#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/depthwise_conv1d.hpp>

#include "support/trials.hpp"

namespace ingot::test {

TEST_CASE("depthwise_conv1d equals a plain loop") {
  for_each_trial(50, [](Trial& trial) {
    const size_t channels = trial.number;
    const size_t taps = trial.between(1, 31);
    const size_t rows = trial.between(1, 11);
    const std::vector<float> filters = trial.values(channels * taps);
    const std::vector<float> bias = trial.values(trial.either() ? channels : 0);
    const MatrixView<float> x = trial.matrix(rows + taps - 1, channels);
    const auto want = tabulate(rows, channels, [&](size_t row, size_t channel) {
      return (bias.empty() ? 0 : bias[channel]) +
             sum_of(taps, [&](size_t tap) { return double{filters[channel * taps + tap]} * x(row + tap, channel); });
    });
    const MatrixView<float> y = trial.matrix(rows, channels);
    depthwise_conv1d(x, trial.packed(filters, {channels, 1, taps}, Precision::f32, bias), y);
    REQUIRE(Difference(elements(y), want).largest < 3e-6);
  });
}

}  // namespace ingot::test
