#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/quantize.hpp>
#include <ingot/kernels/rotate.hpp>

#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/random.hpp"
#include "support/targets.hpp"

namespace ingot::test {
namespace {

template <Quantized T>
void check_quantize(VectorView<const float> x, float largest) {
  const GuardedVector<T> y(x.size());
  const float scale = quantize<T>(x, largest, y);
  REQUIRE(scale == largest / quantized_limit<T>);
  std::vector<double> steps;
  for (const double value : x) steps.push_back(value / scale + (sizeof(T) == 1 ? int8_activation_offset : 0));
  std::vector<int> got(y.begin(), y.end());
  if constexpr (sizeof(T) == 1 && int8_activation_offset == 0) {
    for (int& value : got) value -= value > int8_limit ? 256 : 0;
  }
  REQUIRE(Difference(got, steps).largest < 0.501);
}

}  // namespace

TEST_CASE("quantize rounds to the nearest step of the peak") {
  for_each_target([] {
    Random random;
    for (size_t size = 1; size < 100; ++size) {
      const GuardedVector<> x(size);
      random.fill(x);
      x[random.between(0, size - 1)] = -3;
      REQUIRE(peak(x) == 3);
      check_quantize<std::int16_t>(x, 3);
      check_quantize<std::uint8_t>(x, 3);
    }
  });
}

TEST_CASE("zeros quantize to zeros, and a NaN shows in the scale") {
  for_each_target([] {
    const GuardedVector<> x(37);
    const GuardedVector<std::int16_t> y(37);
    fill(y, 1);
    CHECK(quantize<std::int16_t>(x, peak(x), y) == 0);
    CHECK(Difference(y, x).largest == 0);
    x[20] = std::nanf("");
    CHECK(std::isnan(quantize<std::int16_t>(x, peak(x), y)));
  });
}

TEST_CASE("rotate multiplies each block by its signs and the Hadamard matrix") {
  for_each_target([] {
    Random random;
    for (const size_t block : {16, 32, 64, 128}) {
      const GuardedVector<> padded(3 * block + 1);
      random.fill(padded);
      const VectorView<float> x = padded.rows({1, padded.size()});
      std::vector<double> want(x.size());
      for (size_t out = 0; out < x.size(); ++out) {
        for (size_t in = 0; in < block; ++in) {
          want[out] +=
              x[out / block * block + in] * (std::popcount((out & in) ^ (in & (in >> 1U))) % 2 == 0 ? 1.0 : -1.0);
        }
      }
      rotate(x, block, x);
      REQUIRE(Difference(x, want).largest < 1e-5);
    }
  });
}

}  // namespace ingot::test
