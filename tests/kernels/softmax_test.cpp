#include <cmath>
#include <limits>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/softmax.hpp>

#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/random.hpp"
#include "support/targets.hpp"

namespace ingot::test {

TEST_CASE("softmax equals a plain loop, far from zero too, and gives a masked element exactly 0") {
  for_each_target([] {
    Random random;
    for (size_t size = 2; size < 70; ++size) {
      const float centre = random.uniform(-500, 500);
      const GuardedVector<> x(size);
      random.fill(x, centre - 10, centre + 10);
      x[0] = -std::numeric_limits<float>::infinity();
      std::vector<double> want;
      double sum = 0;
      for (const double value : x) sum += want.emplace_back(std::exp(value - centre));
      for (double& value : want) value /= sum;
      softmax(x, x);
      REQUIRE(Difference(x, want).largest < 4e-7);
      REQUIRE(x[0] == 0);
    }
  });
}

}  // namespace ingot::test
