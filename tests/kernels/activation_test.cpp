#include "support/activation.hpp"

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/activation.hpp>

#include "support/trials.hpp"

namespace ingot::test {

TEST_CASE("activate equals a plain loop, with and without a residual") {
  for_each_trial(70, [](Trial& trial) {
    const size_t rows = trial.between(1, 4);
    const MatrixView<float> x = trial.matrix(rows, trial.number, -8, 8);
    const MatrixView<float> y = trial.either() ? x : trial.matrix(rows, trial.number);
    Epilogue epilogue{
        .activation = all_activations[trial.number % all_activations.size()], .slope = 0.25F, .gain = 0.5F};
    if (trial.either()) epilogue.residual = trial.matrix(rows, trial.number);
    const auto want = tabulate(rows, trial.number, [&](size_t row, size_t at) {
      const double value = reference_activation(epilogue.activation, x(row, at), 0.25);
      return epilogue.has_residual() ? epilogue.residual(row, at) + 0.5 * value : value;
    });
    activate(x, epilogue, y);
    REQUIRE(Difference(elements(y), want).largest < 2e-6);
  });
}

}  // namespace ingot::test
