#include <cmath>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/polyphase.hpp>

#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/random.hpp"
#include "support/targets.hpp"

namespace ingot::test {

TEST_CASE("polyphase equals a plain loop, on its filters and between them") {
  constexpr SampleTimes times{.first = 3, .step = 7, .denominator = 6};
  constexpr size_t outputs = 13;
  for_each_target([&] {
    Random random;
    for (const size_t taps : {1, 5, 64, 83}) {
      const GuardedVector<> x(14 + taps);
      const GuardedMatrix<> filters(4, taps);
      random.fill(x);
      random.fill(filters);
      std::vector<double> want(outputs);
      for (size_t i = 0; i < outputs; ++i) {
        const size_t time = times.first + i * times.step;
        const size_t filter = time % 6 / 2;
        for (size_t tap = 0; tap < taps; ++tap) {
          want[i] += x[time / 6 + tap] * 0.5 * (filters(filter, tap) + filters(filter + time % 2, tap));
        }
      }
      const GuardedVector<> y(outputs);
      polyphase(x, filters, times, y);
      REQUIRE(Difference(y, want).largest < 3e-6);
    }
  });
}

}  // namespace ingot::test
