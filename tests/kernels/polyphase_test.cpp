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
  constexpr size_t outputs = 83;
  constexpr size_t margin = times.margin();
  for_each_target([&] {
    Random random;
    for (const size_t phases : {3, 6}) {
      for (const size_t taps : {1, 5, 64, 83}) {
        const GuardedVector<> x(times[outputs - 1] / 6 + taps + margin);
        const GuardedMatrix<> padded(phases + 1, taps + 2 * margin);
        const MatrixView<float> filters = padded.channels({margin, margin + taps});
        fill(padded, 0);
        random.fill(x);
        random.fill(filters);
        std::vector<double> want(outputs);
        std::vector<float> one_by_one(outputs);
        for (size_t i = 0; i < outputs; ++i) {
          const size_t sixths = times[i] % 6 * phases;
          for (size_t tap = 0; tap < taps; ++tap) {
            want[i] += x[times[i] / 6 + tap] * 0.5 * (filters(sixths / 6, tap) + filters(divide_up(sixths, 6), tap));
          }
          polyphase(x, padded, {times[i], times.step, times.denominator}, VectorView<float>(&one_by_one[i], 1));
        }
        const GuardedVector<> y(outputs);
        polyphase(x, padded, times, y);
        REQUIRE(Difference(y, want).largest < 3e-6);
        REQUIRE(Difference(y, one_by_one).largest == 0);
      }
    }
  });
}

}  // namespace ingot::test
