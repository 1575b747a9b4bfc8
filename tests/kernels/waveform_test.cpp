#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/blend.hpp>
#include <ingot/kernels/polar.hpp>
#include <ingot/kernels/sinusoids.hpp>
#include <ingot/kernels/snake.hpp>

#include "support/trials.hpp"

namespace ingot::test {

TEST_CASE("snake equals a plain loop, and stays bounded for huge arguments") {
  for_each_trial(40, [](Trial& trial) {
    const MatrixView<float> x = trial.matrix(3, trial.number, -2, 2);
    const VectorView<float> frequencies = trial.vector(trial.number);
    const VectorView<float> gains = trial.vector(trial.number);
    const auto want = tabulate(3, trial.number, [&](size_t row, size_t at) {
      return x(row, at) + gains[at] * std::pow(std::sin(std::numbers::pi * frequencies[at] * x(row, at)), 2);
    });
    const MatrixView<float> y = trial.either() ? x : trial.matrix(3, trial.number);
    snake(x, frequencies, gains, y);
    REQUIRE(Difference(elements(y), want).largest < 1e-6);
    fill(x, 1e30F);
    snake(x, frequencies, gains, y);
    REQUIRE(y(0, 0) == 1e30F);
  });
}

TEST_CASE("blend equals a plain loop") {
  for_each_trial(40, [](Trial& trial) {
    const MatrixView<float> x = trial.matrix(3, trial.number);
    const MatrixView<float> y = trial.matrix(3, trial.number);
    const auto want =
        tabulate(3, trial.number, [&](size_t row, size_t at) { return 0.25 * x(row, at) - 1.5 * y(row, at); });
    blend(x, 0.25F, -1.5F, y);
    REQUIRE(Difference(elements(y), want).largest < 2e-7);
  });
}

TEST_CASE("log_polar_to_complex equals a plain loop, and limits magnitudes that exp cannot hold") {
  for_each_trial(35, [](Trial& trial) {
    const size_t bins = trial.number;
    const MatrixView<float> x = trial.matrix(4, 2 * bins, -6, 6);
    x(0, 0) = 1000;
    x(1, 0) = -1000;
    const auto want = tabulate(4, 2 * bins, [&](size_t row, size_t at) {
      const double phase = std::sin(double{x(row, bins + at % bins)});
      return std::min(100.0, std::exp(double{x(row, at % bins)})) * (at < bins ? std::cos(phase) : std::sin(phase));
    });
    const MatrixView<float> y = trial.either() ? x : trial.matrix(4, 2 * bins);
    log_polar_to_complex(x, 100, y);
    REQUIRE(Difference(elements(y), want).relative < 2e-6);
  });
}

TEST_CASE("add_sinusoids equals a plain loop") {
  for_each_trial(70, [](Trial& trial) {
    const auto sinusoids = trial.copy_of(std::array{Sinusoid{0.5F, 0.3F, 0.01F}, Sinusoid{-0.25F, 0.9F, 0.07F}});
    const VectorView<float> y = trial.vector(trial.number);
    const auto want = tabulate(y.size(), [&](size_t at) {
      double sum = y[at];
      for (const auto& [amplitude, phase, step] : sinusoids) {
        sum += amplitude * std::sin(2 * std::numbers::pi * (phase + double{step} * static_cast<double>(at)));
      }
      return sum;
    });
    add_sinusoids(sinusoids.flat(), y);
    REQUIRE(Difference(y, want).largest < 2e-6);
  });
}

TEST_CASE("accumulate_phase does not drift in an hour") {
  for_each_trial(1, [](Trial& trial) {
    const VectorView<float> pitch = trial.vector(180'000, 212.5F, 212.5F);
    const VectorView<double> phases = trial.zeros<double>(pitch.size() + 1);
    phases[0] = 0.125;
    accumulate_phase(pitch, 0.02, phases);
    CHECK(std::abs(phases[1] - 0.375) < 1e-12);
    CHECK(std::abs(phases[pitch.size()] - 0.125) < 1e-9);
  });
}

}  // namespace ingot::test
