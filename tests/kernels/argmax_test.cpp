#include <algorithm>
#include <limits>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/argmax.hpp>

#include "support/trials.hpp"

namespace ingot::test {

TEST_CASE("argmax finds the first of the largest values, or else the first NaN") {
  for_each_trial(70, [](Trial& trial) {
    const VectorView<float> x = trial.zeros(trial.number);
    for (float& value : x) value = -static_cast<float>(trial.between(1, x.size()));
    REQUIRE(argmax(x) == static_cast<size_t>(std::ranges::max_element(x) - x.begin()));
    const size_t spoiled = trial.between(0, x.size() - 1);
    x[spoiled] = x[x.size() - 1] = std::numeric_limits<float>::quiet_NaN();
    REQUIRE(argmax(x) == spoiled);
    fill(x, -std::numeric_limits<float>::infinity());
    REQUIRE(argmax(x) == 0);
  });
}

}  // namespace ingot::test
