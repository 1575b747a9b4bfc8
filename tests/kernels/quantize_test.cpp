#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/fit_rows.hpp>
#include <ingot/kernels/quantize.hpp>
#include <ingot/kernels/rotate.hpp>

#include "support/trials.hpp"

namespace ingot::test {
namespace {

template <Quantized T>
void check_quantize(Trial& trial) {
  // Peaks from 1e-29 to 1e38.
  const float largest = std::pow(10.F, static_cast<float>(trial.number % 68) - 29);
  const VectorView<float> x = trial.vector(trial.number);
  for (float& value : x) value *= largest;
  x[trial.between(0, x.size() - 1)] = -largest;
  REQUIRE(peak(x) == largest);
  const VectorView<T> y = trial.zeros<T>(x.size());
  const float scale = quantize<T>(x, largest, y);
  REQUIRE(scale == largest / quantized_limit<T>);
  const auto steps = tabulate(
      x.size(), [&](size_t at) { return double{x[at]} / scale + (sizeof(T) == 1 ? int8_activation_offset : 0); });
  std::vector<int> got(y.begin(), y.end());
  if constexpr (sizeof(T) == 1 && int8_activation_offset == 0) {
    for (int& value : got) value -= value > int8_limit ? 256 : 0;
  }
  REQUIRE(Difference(got, steps).largest < 0.501);
}

}  // namespace

TEST_CASE("quantize rounds to the nearest step of the peak, however small or large that is") {
  for_each_trial(100, check_quantize<std::int16_t>);
  for_each_trial(100, check_quantize<std::uint8_t>);
}

TEST_CASE("zeros and what is negligible quantize to zeros, and a NaN or an infinity shows in the scale") {
  for_each_trial(40, [](Trial& trial) {
    const VectorView<float> x = trial.zeros(trial.number);
    const VectorView<std::int16_t> y = trial.zeros<std::int16_t>(trial.number);
    const auto scale_with = [&](float value) {
      x[trial.number / 2] = value;
      fill(y, 1);
      return quantize<std::int16_t>(x, peak(x), y);
    };
    for (const float tiny : {0.F, -0.F, 1e-40F, -1e-30F}) {
      REQUIRE(scale_with(tiny) <= std::abs(tiny));
      REQUIRE(std::ranges::count(y, 0) == std::ssize(y));
    }
    REQUIRE(std::isnan(scale_with(std::nanf(""))));
    REQUIRE(std::isinf(scale_with(-std::numeric_limits<float>::infinity())));
  });
}

TEST_CASE("rotate multiplies each block by its signs and the Hadamard matrix") {
  for_each_trial(16, [](Trial& trial) {
    const size_t block = size_t{16} << trial.number % 4;
    const size_t size = block * trial.between(1, 3);
    const VectorView<float> x = trial.either() ? trial.vector(size) : trial.vector(size + 1).rows({1, size + 1});
    const auto want = tabulate(size / block, block, [&](size_t run, size_t out) {
      return sum_of(block, [&](size_t in) {
        return x[run * block + in] * (std::popcount((out & in) ^ (in & (in >> 1U))) % 2 == 0 ? 1.0 : -1.0);
      });
    });
    const VectorView<float> y = trial.either() ? x : trial.vector(size);
    rotate(x, block, y);
    REQUIRE(Difference(y, want).largest < 1e-5);
  });
}

TEST_CASE("fit_rows fills the range of a 16-bit product, and shrinks no row that is within it") {
  for_each_trial(80, [](Trial& trial) {
    const std::array<size_t, 4> peaks{INT16_MAX, trial.between(8192, INT16_MAX), 8191, 0};
    const MatrixView<std::int16_t> x(trial.zeros<std::int16_t>(peaks.size() * trial.number).data(), peaks.size(),
                                     trial.number);
    for (size_t row = 0; row < peaks.size(); ++row) {
      for (std::int16_t& value : x[row]) value = static_cast<std::int16_t>(trial.between(0, peaks[row]));
      x(row, trial.between(0, trial.number - 1)) = static_cast<std::int16_t>(peaks[row]);
    }
    const std::vector<std::int16_t> before(x.flat().begin(), x.flat().end());
    const VectorView<float> scales = trial.vector(peaks.size());
    fit_rows(x, scales);
    for (size_t row = 0; row < peaks.size(); ++row) {
      const auto want =
          tabulate(trial.number, [&](size_t at) { return before[row * trial.number + at] / double{scales[row]}; });
      REQUIRE(Difference(x[row], want).largest < 0.501);
      REQUIRE(std::ranges::max(x[row]) <= int16_unsigned_limit);
      REQUIRE(scales[row] < std::max(1.0, static_cast<double>(peaks[row]) / int16_unsigned_limit) * 1.001);
    }
  });
}

}  // namespace ingot::test
