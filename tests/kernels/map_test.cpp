#include <cmath>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/map.hpp>

#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/random.hpp"

namespace ingot::test {

TEST_CASE("map applies a function to a whole tensor, or to a slice and nothing beside it") {
  Random random;
  for (size_t width = 1; width < 24; ++width) {
    const GuardedMatrix<> x(3, width);
    random.fill(x);
    const Range changed{random.between(0, 1), width};
    std::vector<double> want(x.flat().begin(), x.flat().end());
    for (size_t index = 0; index < want.size(); ++index) {
      if (index % width >= changed.begin) want[index] *= std::tanh(want[index]);
    }
    map(x.channels(changed), [](auto v) { return v * xsimd::tanh(v); });
    REQUIRE(Difference(x.flat(), want).largest < 3e-7);
  }
}

}  // namespace ingot::test
