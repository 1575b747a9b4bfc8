#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/blend.hpp>
#include <ingot/kernels/polar.hpp>
#include <ingot/kernels/sinusoids.hpp>
#include <ingot/kernels/snake.hpp>

#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/random.hpp"
#include "support/targets.hpp"

namespace ingot::test {

TEST_CASE("snake equals a plain loop, and stays bounded for huge arguments") {
  for_each_target([] {
    Random random;
    for (size_t channels = 1; channels < 40; ++channels) {
      const GuardedMatrix<> x(3, channels);
      const GuardedVector<> frequencies(channels);
      const GuardedVector<> gains(channels);
      random.fill(x, -2, 2);
      random.fill(frequencies);
      random.fill(gains);
      std::vector<double> want;
      for (const double value : x.flat()) {
        const size_t channel = want.size() % channels;
        want.push_back(value + gains[channel] * std::pow(std::sin(std::numbers::pi * frequencies[channel] * value), 2));
      }
      snake(x, frequencies, gains, x);
      REQUIRE(Difference(x.flat(), want).largest < 1e-6);

      fill(x, 1e30F);
      snake(x, frequencies, gains, x);
      REQUIRE(x(0, 0) == 1e30F);
    }
  });
}

TEST_CASE("blend equals a plain loop") {
  for_each_target([] {
    Random random;
    for (size_t channels = 1; channels < 40; ++channels) {
      const GuardedMatrix<> x(3, channels);
      const GuardedMatrix<> y(3, channels);
      random.fill(x);
      random.fill(y);
      std::vector<double> want(y.size());
      for (size_t at = 0; at < want.size(); ++at) want[at] = 0.25 * x.flat()[at] - 1.5 * y.flat()[at];
      blend(x, 0.25F, -1.5F, y);
      REQUIRE(Difference(y.flat(), want).largest < 2e-7);
    }
  });
}

TEST_CASE("log_polar_to_complex equals a plain loop, and limits magnitudes that exp cannot hold") {
  for_each_target([] {
    Random random;
    for (size_t bins = 1; bins < 35; ++bins) {
      const GuardedMatrix<> x(4, 2 * bins);
      random.fill(x, -6, 6);
      x(0, 0) = 1000;
      x(1, 0) = -1000;
      std::vector<double> want(x.size());
      for (size_t row = 0; row < x.extent(0); ++row) {
        for (size_t bin = 0; bin < bins; ++bin) {
          const double magnitude = std::min(100.0, std::exp(double{x(row, bin)}));
          want[2 * bins * row + bin] = magnitude * std::cos(std::sin(double{x(row, bins + bin)}));
          want[2 * bins * row + bins + bin] = magnitude * std::sin(std::sin(double{x(row, bins + bin)}));
        }
      }
      log_polar_to_complex(x, 100, x);
      REQUIRE(Difference(x.flat(), want).relative < 2e-6);
    }
  });
}

TEST_CASE("add_sinusoids equals a plain loop") {
  for_each_target([] {
    constexpr std::array sinusoids{Sinusoid{0.5F, 0.3F, 0.01F}, Sinusoid{-0.25F, 0.9F, 0.07F}};
    for (size_t size = 1; size < 70; ++size) {
      const GuardedVector<> y(size);
      Random().fill(y);
      std::vector<double> want(y.begin(), y.end());
      for (const auto& [amplitude, phase, step] : sinusoids) {
        for (size_t at = 0; at < size; ++at) {
          want[at] += amplitude * std::sin(2 * std::numbers::pi * (phase + double{step} * static_cast<double>(at)));
        }
      }
      add_sinusoids(sinusoids, y);
      REQUIRE(Difference(y, want).largest < 2e-6);
    }
  });
}

TEST_CASE("accumulate_phase does not drift in an hour") {
  const std::vector<float> pitch(180'000, 212.5F);
  std::vector<double> phases(pitch.size() + 1, 0.125);
  accumulate_phase(VectorView<const float>(pitch.data(), pitch.size()), 0.02,
                   VectorView<double>(phases.data(), phases.size()));
  CHECK(std::abs(phases[1] - 0.375) < 1e-12);
  CHECK(std::abs(phases.back() - 0.125) < 1e-9);
}

}  // namespace ingot::test
