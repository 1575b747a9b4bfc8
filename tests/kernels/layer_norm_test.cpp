#include <algorithm>
#include <cmath>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/layer_norm.hpp>
#include <ingot/kernels/rms_norm.hpp>

#include "support/transformer.hpp"
#include "support/trials.hpp"

namespace ingot::test {

TEST_CASE("layer_norm equals a plain loop, on rows with a large offset too") {
  for_each_trial(90, [](Trial& trial) {
    const size_t size = trial.number + 2;
    const float offset = size % 2 == 0 ? 0 : 100;
    const VectorView<float> x = trial.vector(size, offset - 2, offset + 2);
    const Normalization norm{trial.vector(size).data(), trial.vector(size).data(), 1e-3F};
    const std::vector<double> want = plain_layer_norm(x, norm.weight, norm.bias, 1e-3);
    const VectorView<float> y = trial.either() ? x : trial.vector(size);
    layer_norm(x, norm, y);
    REQUIRE(Difference(y, want).largest < (offset == 0 ? 1e-6 : 3e-5));
  });
}

TEST_CASE("add_layer_norm keeps the sum, and applies an activation to the norm") {
  for_each_trial(40, [](Trial& trial) {
    const size_t size = trial.number + 4;
    const VectorView<float> branch = trial.vector(size);
    const VectorView<float> sum = trial.vector(size);
    const Normalization norm{
        .weight = trial.vector(size).data(), .bias = trial.vector(size).data(), .activation = Activation::relu};
    const auto want_sum = tabulate(size, [&](size_t at) { return sum[at] + branch[at]; });
    add_layer_norm(branch, sum, norm, branch);
    REQUIRE(Difference(sum, want_sum).largest == 0);
    std::vector<double> want = plain_layer_norm(sum, norm.weight, norm.bias);
    for (double& value : want) value = std::max(value, 0.0);
    REQUIRE(Difference(branch, want).largest < 1e-6);
  });
}

TEST_CASE("rms_norm equals a plain loop, with and without a weight") {
  for_each_trial(70, [](Trial& trial) {
    const VectorView<float> x = trial.vector(trial.number, -9, 9);
    const float* const weight = trial.either() ? trial.vector(x.size()).data() : nullptr;
    const double power =
        sum_of(x.size(), [&](size_t at) { return std::pow(x[at], 2); }) / static_cast<double>(x.size());
    const auto want = tabulate(
        x.size(), [&](size_t at) { return x[at] / std::sqrt(power + 0.125) * (weight == nullptr ? 1 : weight[at]); });
    const VectorView<float> y = trial.either() ? x : trial.vector(x.size());
    rms_norm(x, weight, 0.125F, y);
    REQUIRE(Difference(y, want).largest < 1e-6);
  });
}

}  // namespace ingot::test
