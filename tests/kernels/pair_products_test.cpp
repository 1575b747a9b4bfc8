#include <cstdint>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/matmul.hpp>
#include <ingot/kernels/pair_products.hpp>

#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/targets.hpp"
#include "support/weights.hpp"

namespace ingot::test {

TEST_CASE("pair products equal a plain loop, and a matmul that uses them gives the same bits") {
  for_each_target([] {
    Random random;
    for (int round = 0; round < 100; ++round) {
      const size_t rows = random.between(1, 20);
      const size_t inputs = 2 * random.between(1, round % 2 == 0 ? 6 : 90);
      const size_t outputs = random.between(1, 70);
      CAPTURE(rows, inputs, outputs);
      const GuardedMatrix<std::int16_t> x(rows, inputs);
      // The extremes meet the largest weights, which few inputs allow.
      for (std::int16_t& value : x.flat()) {
        const int any = static_cast<int>(random.between(0, int16_unsigned_limit));
        value = static_cast<std::int16_t>(random.between(0, 2) == 0 ? int16_unsigned_limit : any - int16_signed_limit);
      }
      const GuardedVector<std::int32_t> products(rows);
      pair_products(x, products);
      for (size_t row = 0; row < rows; ++row) {
        std::int64_t want = 0;
        for (size_t at = 0; at + 6 <= inputs; at += 6)
          want += x(row, at) * x(row, at + 2) + x(row, at + 1) * x(row, at + 3);
        REQUIRE(products[row] == static_cast<std::int32_t>(want));
      }

      const Packed weights(random.values(outputs * inputs), {outputs, inputs}, Precision::int16);
      const GuardedMatrix<> plain(rows, outputs);
      const GuardedMatrix<> paired(rows, outputs);
      matmul<Precision::int16>({x}, weights.matrix(), {}, plain);
      matmul<Precision::int16>({.rows = x, .pair_products = products.data()}, weights.matrix(), {}, paired);
      REQUIRE(Difference(paired.flat(), plain.flat()).largest == 0);
    }
  });
}

}  // namespace ingot::test
