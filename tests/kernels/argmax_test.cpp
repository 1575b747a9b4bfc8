#include <algorithm>
#include <limits>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/argmax.hpp>

#include "support/guarded.hpp"
#include "support/random.hpp"
#include "support/targets.hpp"

namespace ingot::test {

TEST_CASE("argmax finds the first of the largest values, and stays in range whatever they are") {
  for_each_target([] {
    Random random;
    for (size_t size = 1; size < 70; ++size) {
      const GuardedVector<> x(size);
      for (float& value : x) value = -static_cast<float>(random.between(1, size));
      REQUIRE(argmax(x) == static_cast<size_t>(std::ranges::max_element(x) - x.begin()));
      for (const float odd : {-std::numeric_limits<float>::infinity(), std::numeric_limits<float>::quiet_NaN()}) {
        fill(x, odd);
        REQUIRE(argmax(x) < size);
      }
    }
  });
}

}  // namespace ingot::test
