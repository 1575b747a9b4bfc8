#include <cmath>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/glu.hpp>
#include <ingot/kernels/lstm_cell.hpp>

#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/random.hpp"
#include "support/targets.hpp"

namespace ingot::test {
namespace {

double gate(double x) { return 1 / (1 + std::exp(-x)); }

}  // namespace

TEST_CASE("glu equals a plain loop, in place") {
  for_each_target([] {
    Random random;
    for (size_t channels = 1; channels < 50; ++channels) {
      const GuardedMatrix<> x(3, 2 * channels);
      random.fill(x, -8, 8);
      std::vector<std::vector<double>> want(3);
      for (size_t at = 0; at < 3 * channels; ++at) {
        want[at / channels].push_back(x(at / channels, at % channels) *
                                      gate(x(at / channels, channels + at % channels)));
      }
      const MatrixView<float> y = x.channels({0, channels});
      glu(x, y);
      for (size_t row = 0; row < 3; ++row) REQUIRE(Difference(y[row], want[row]).largest < 2e-6);
    }
  });
}

TEST_CASE("lstm_cell equals a plain loop") {
  for_each_target([] {
    Random random;
    for (size_t size = 1; size < 50; ++size) {
      const GuardedVector<> gates(4 * size);
      const GuardedVector<> cell(size);
      const GuardedVector<> hidden(size);
      random.fill(gates, -6, 6);
      random.fill(cell, -2, 2);
      std::vector<double> want_cell;
      std::vector<double> want_hidden;
      for (size_t i = 0; i < size; ++i) {
        want_cell.push_back(gate(gates[size + i]) * cell[i] + gate(gates[i]) * std::tanh(gates[2 * size + i]));
        want_hidden.push_back(gate(gates[3 * size + i]) * std::tanh(want_cell.back()));
      }
      lstm_cell(gates, cell, hidden);
      REQUIRE(Difference(cell, want_cell).largest < 1e-6);
      REQUIRE(Difference(hidden, want_hidden).largest < 1e-6);
    }
  });
}

}  // namespace ingot::test
