#include <cstdint>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/matmul.hpp>
#include <ingot/kernels/pair_products.hpp>

#include "support/trials.hpp"

namespace ingot::test {

TEST_CASE("pair products equal a plain loop, and a matmul that uses them gives the same bits") {
  for_each_trial(100, [](Trial& trial) {
    const size_t rows = trial.between(1, 20);
    const size_t inputs = 2 * trial.between(1, trial.either() ? 6 : 90);
    const size_t outputs = trial.between(1, 70);
    CAPTURE(rows, inputs, outputs);
    const MatrixView<std::int16_t> x(trial.zeros<std::int16_t>(rows * inputs).data(), rows, inputs);
    // The extremes meet the largest weights, which few inputs allow.
    for (std::int16_t& value : x.flat()) {
      const int any = static_cast<int>(trial.between(0, int16_unsigned_limit));
      value = static_cast<std::int16_t>(trial.between(0, 2) == 0 ? int16_unsigned_limit : any - int16_signed_limit);
    }
    const VectorView<std::int32_t> products = trial.zeros<std::int32_t>(rows);
    pair_products(x, products);
    for (size_t row = 0; row < rows; ++row) {
      std::int64_t want = 0;
      for (size_t at = 0; at + 6 <= inputs; at += 6)
        want += x(row, at) * x(row, at + 2) + x(row, at + 1) * x(row, at + 3);
      REQUIRE(products[row] == static_cast<std::int32_t>(want));
    }

    const PackedMatrix weights = trial.packed(trial.values(outputs * inputs), {outputs, inputs}, Precision::int16);
    const MatrixView<float> plain = trial.matrix(rows, outputs);
    const MatrixView<float> paired = trial.matrix(rows, outputs);
    matmul<Precision::int16>({x}, weights, {}, plain);
    matmul<Precision::int16>({.rows = x, .pair_products = products.data()}, weights, {}, paired);
    REQUIRE(Difference(elements(paired), elements(plain)).largest == 0);
  });
}

}  // namespace ingot::test
