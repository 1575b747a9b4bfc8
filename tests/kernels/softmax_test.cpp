#include <algorithm>
#include <cmath>
#include <limits>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/softmax.hpp>

#include "support/trials.hpp"

namespace ingot::test {

TEST_CASE("softmax and log_sum_exp equal a plain loop, far from zero too, and a masked element gets exactly 0") {
  for_each_trial(70, [](Trial& trial) {
    const float centre = trial.uniform(-500, 500);
    const VectorView<float> x = trial.vector(trial.number == 70 ? 50257 : trial.number + 1, centre - 10, centre + 10);
    x[0] = -std::numeric_limits<float>::infinity();
    const auto power = [&](size_t at) { return std::exp(double{x[at]} - centre); };
    const double sum = sum_of(x.size(), power);
    const double logarithm = centre + std::log(sum);
    REQUIRE(std::abs(log_sum_exp(x) - logarithm) < 1e-6 + 1e-7 * std::abs(logarithm));
    const auto want = tabulate(x.size(), [&](size_t at) { return power(at) / sum; });
    const VectorView<float> y = trial.either() ? x : trial.vector(x.size());
    softmax(x, y);
    REQUIRE(Difference(y, want).largest < 4e-7);
    REQUIRE(y[0] == 0);
  });
}

TEST_CASE("softmax is all NaN beside a NaN or an infinity, and when all is masked") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  for_each_trial(40, [](Trial& trial) {
    for (const float odd : {std::nanf(""), infinity, -infinity}) {
      const VectorView<float> x = trial.vector(trial.number);
      if (odd == -infinity) fill(x, odd);
      x[trial.between(0, x.size() - 1)] = odd;
      CAPTURE(odd);
      REQUIRE((odd == -infinity ? log_sum_exp(x) == odd : std::isnan(log_sum_exp(x))));
      softmax(x, x);
      REQUIRE(std::ranges::all_of(x, [](float value) { return std::isnan(value); }));
    }
  });
}

}  // namespace ingot::test
