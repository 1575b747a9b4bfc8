#include <cstdint>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/matmul.hpp>
#include <ingot/kernels/quantize.hpp>

#include "support/activation.hpp"
#include "support/trials.hpp"

namespace ingot::test {
namespace {

template <Precision P>
float stored_value(ActivationOf<P> stored) {
  return static_cast<float>(stored) - (sizeof stored == 1 ? int8_activation_offset : 0);
}

/// The reference multiplies the very numbers that the kernel is given, so every precision must agree to rounding.
template <Precision P>
void check_random_matmul(Trial& trial) {
  const size_t rows = trial.between(1, 41);
  const size_t outputs = trial.either() ? 16 * trial.between(1, 7) : trial.between(1, 110);
  const size_t taps = trial.between(1, 3);
  const size_t per_word = weights_per_word(P);
  const size_t inputs = taps == 1 ? trial.between(1, 70) : per_word * trial.between(1, 9);
  const size_t run = round_up(inputs, per_word);
  CAPTURE(rows, outputs, taps, inputs);

  const Shape shape{outputs, inputs, taps};
  const std::vector<float> bias = trial.values(trial.between(0, 3) == 0 ? 0 : outputs);
  std::vector<float> weights = trial.values(shape.size());
  const PackedMatrix packed = trial.packed(weights, shape, P, bias);
  unpack({.name = "", .shape = shape, .precision = P, .layout = Layout::panels}, packed.panels, weights);

  const VectorView<float> values = trial.vector((rows + 2 * (taps - 1)) * run);
  const auto stored = trial.zeros<ActivationOf<P>>(values.size());
  const MatrixView<ActivationOf<P>> x(stored.data(), stored.size() / run, run);
  MatmulInput<P> input{x.rows({0, rows}), taps, 2 * run};
  if constexpr (P == Precision::f32) {
    copy(values, stored);
  } else {
    input.scale = quantize(values, 1, stored);
    if (trial.either()) input.row_scales = trial.vector(rows, 0.5F, 2).data();
  }

  const MatrixView<float> y = trial.matrix(rows, outputs);
  Epilogue epilogue{.activation = all_activations[trial.number % all_activations.size()], .gain = 0.5F};
  if (trial.either()) epilogue.residual = trial.either() ? y : trial.matrix(rows, outputs);

  const auto want = tabulate(rows, outputs, [&](size_t row, size_t output) {
    double sum = 0;
    for (size_t tap = 0; tap < taps; ++tap) {
      for (size_t in = 0; in < inputs; ++in) {
        sum += double{stored_value<P>(x(row + 2 * tap, in))} * weights[(output * inputs + in) * taps + tap];
      }
    }
    sum *= input.scale * (input.row_scales == nullptr ? 1 : input.row_scales[row]);
    sum = reference_activation(epilogue.activation, sum + (bias.empty() ? 0 : bias[output]));
    return epilogue.has_residual() ? epilogue.residual(row, output) + 0.5 * sum : sum;
  });
  matmul(input, packed, epilogue, y);
  REQUIRE(Difference(elements(y), want).largest < 2e-5);
}

/// Every activation and every weight is the largest that its format allows.
template <Precision P>
void check_extreme_sums(size_t inputs, int activation) {
  std::vector<float> weights(inputs, 1);
  weights.resize(2 * inputs, -1);
  const Shape shape{2, inputs, 1};
  const Packed packed(weights, shape, P);
  unpack({.name = "", .shape = shape, .precision = P, .layout = Layout::panels}, packed.matrix().panels, weights);
  const GuardedMatrix<ActivationOf<P>> x(1, inputs);
  fill(x, static_cast<ActivationOf<P>>(activation + (sizeof(ActivationOf<P>) == 1 ? int8_activation_offset : 0)));
  const GuardedMatrix<> y(1, 2);
  matmul<P>({x}, packed.matrix(), {}, y);
  const double sum = static_cast<double>(inputs) * activation * weights[0];
  REQUIRE(Difference(y.flat(), std::vector{sum, -sum}).relative < 1e-6);
}

}  // namespace

TEST_CASE("matmul equals a plain loop in every precision, with taps, bias, activation and residual") {
  for_each_trial(150, check_random_matmul<Precision::f32>);
  for_each_trial(150, check_random_matmul<Precision::int16>);
  for_each_trial(150, check_random_matmul<Precision::int8>);
  for_each_trial(150, check_random_matmul<Precision::int4>);
}

TEST_CASE("integer sums never saturate or overflow") {
  for_each_target([] {
    for (const size_t inputs : {size_t{8}, size_t{4096}, max_integer_inputs}) {
      CAPTURE(inputs);
      check_extreme_sums<Precision::int8>(inputs, int8_limit);
      check_extreme_sums<Precision::int8>(inputs, -int8_limit);
      check_extreme_sums<Precision::int4>(inputs, int8_limit);
      check_extreme_sums<Precision::int4>(inputs, -int8_limit);
      check_extreme_sums<Precision::int16>(inputs, int16_unsigned_limit);
      check_extreme_sums<Precision::int16>(inputs, -int16_signed_limit);
    }
  });
}

TEST_CASE("a row of a product is the same, bit for bit, alone and among many") {
  constexpr size_t rows = 700;
  constexpr size_t inputs = 300;
  Random random;
  const Packed packed(random.values(40 * inputs), {40, inputs}, Precision::f32, random.values(40));
  const GuardedMatrix<> x(rows, inputs);
  random.fill(x);
  for_each_target([&] {
    const GuardedMatrix<> together(rows, 40);
    const GuardedMatrix<> alone(rows, 40);
    matmul<Precision::f32>({x}, packed.matrix(), {}, together);
    for (size_t row = 0; row < rows; ++row) {
      matmul<Precision::f32>({x.rows({row, row + 1})}, packed.matrix(), {}, alone.rows({row, row + 1}));
    }
    CHECK(Difference(together.flat(), alone.flat()).largest == 0);
  });
}

}  // namespace ingot::test
