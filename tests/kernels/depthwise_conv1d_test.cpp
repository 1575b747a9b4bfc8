#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/depthwise_conv1d.hpp>

#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/targets.hpp"
#include "support/weights.hpp"

namespace ingot::test {

TEST_CASE("depthwise_conv1d equals a plain loop") {
  for_each_target([] {
    Random random;
    for (size_t channels = 1; channels < 50; ++channels) {
      const size_t taps = random.between(1, 31);
      const size_t rows = random.between(1, 11);
      const std::vector<float> filters = random.values(channels * taps);
      const std::vector<float> bias = random.values(channels % 3 == 0 ? 0 : channels);
      const GuardedMatrix<> x(rows + taps - 1, channels);
      random.fill(x);
      std::vector<double> want(rows * channels);
      for (size_t at = 0; at < want.size(); ++at) {
        const size_t channel = at % channels;
        want[at] = bias.empty() ? 0 : bias[channel];
        for (size_t tap = 0; tap < taps; ++tap)
          want[at] += filters[channel * taps + tap] * x(at / channels + tap, channel);
      }
      const GuardedMatrix<> y(rows, channels);
      depthwise_conv1d(x, Packed(filters, {channels, 1, taps}, Precision::f32, bias).matrix(), y);
      REQUIRE(Difference(y.flat(), want).largest < 3e-6);
    }
  });
}

}  // namespace ingot::test
