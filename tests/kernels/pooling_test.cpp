#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/pooling.hpp>

#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/random.hpp"
#include "support/targets.hpp"

namespace ingot::test {

TEST_CASE("global_average_pool equals a plain loop") {
  for_each_target([] {
    Random random;
    for (size_t channels = 1; channels < 50; ++channels) {
      const size_t positions = random.between(1, 60);
      const GuardedMatrix<> x(positions, channels);
      random.fill(x);
      std::vector<double> want(channels);
      for (size_t index = 0; index < x.size(); ++index) {
        want[index % channels] += x.data()[index] / static_cast<double>(positions);
      }
      const GuardedVector<> y(channels);
      global_average_pool(x, y);
      REQUIRE(Difference(y, want).largest < 3e-7);
    }
  });
}

}  // namespace ingot::test
