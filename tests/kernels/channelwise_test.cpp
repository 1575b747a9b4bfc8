#include <cmath>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/channelwise.hpp>

#include "support/trials.hpp"

namespace ingot::test {

TEST_CASE("scale_and_shift equals a plain loop, with a row for each or one for all") {
  for_each_trial(50, [](Trial& trial) {
    const MatrixView<float> x = trial.matrix(3, trial.number);
    const MatrixView<float> scale = trial.matrix(trial.either() ? 3 : 1, trial.number);
    const MatrixView<float> shift =
        trial.either() ? trial.matrix(trial.either() ? 3 : 1, trial.number) : MatrixView<float>();
    const auto want = tabulate(3, trial.number, [&](size_t row, size_t at) {
      return double{x(row, at)} * scale(row % scale.extent(0), at) +
             (shift.empty() ? 0 : shift(row % shift.extent(0), at));
    });
    const MatrixView<float> y = trial.either() ? x : trial.matrix(3, trial.number);
    scale_and_shift(x, scale, shift, y);
    REQUIRE(Difference(elements(y), want).largest < 2e-7);
  });
}

TEST_CASE("prelu equals a plain loop") {
  for_each_trial(50, [](Trial& trial) {
    const MatrixView<float> x = trial.matrix(3, trial.number);
    const VectorView<float> slopes = trial.vector(trial.number);
    const auto want = tabulate(3, trial.number,
                               [&](size_t row, size_t at) { return x(row, at) * (x(row, at) > 0 ? 1 : slopes[at]); });
    const MatrixView<float> y = trial.either() ? x : trial.matrix(3, trial.number);
    prelu(x, slopes, y);
    REQUIRE(Difference(elements(y), want).largest == 0);
  });
}

TEST_CASE("add_moments equals a plain loop") {
  for_each_trial(50, [](Trial& trial) {
    const MatrixView<float> x = trial.matrix(trial.between(1, 9), trial.number);
    const VectorView<double> sums = trial.copy_of(std::vector(trial.number, 1.0));
    const VectorView<double> squares = trial.copy_of(sums);
    add_moments(x, sums, squares);
    const auto moment = [&](double power) {
      return tabulate(trial.number, [&](size_t at) {
        return 1 + sum_of(x.extent(0), [&](size_t row) { return std::pow(x(row, at), power); });
      });
    };
    REQUIRE(Difference(sums, moment(1)).largest < 1e-14);
    REQUIRE(Difference(squares, moment(2)).largest < 1e-14);
  });
}

}  // namespace ingot::test
