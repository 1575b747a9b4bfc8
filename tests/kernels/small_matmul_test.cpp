#include <cmath>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/gru_cell.hpp>
#include <ingot/kernels/small_matmul.hpp>

#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/targets.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

template <SmallShape Small>
void check_small_matmul() {
  constexpr size_t rows = 3;
  Random random;
  const std::vector<float> values = random.values(Small.outputs * Small.inputs * Small.taps);
  const std::vector<float> bias = random.values(Small.outputs);
  const Packed packed(values, {Small.outputs, Small.inputs, Small.taps}, Precision::f32, bias);
  const GuardedMatrix<> x(rows + Small.taps - 1, Small.inputs);
  const GuardedMatrix<> residual(rows, Small.outputs);
  random.fill(MatrixView<float>(x));
  random.fill(MatrixView<float>(residual));
  std::vector<double> want;
  for (size_t row = 0; row < rows; ++row) {
    for (size_t output = 0, at = 0; output < Small.outputs; ++output) {
      double sum = bias[output];
      for (size_t input = 0; input < Small.inputs; ++input) {
        for (size_t tap = 0; tap < Small.taps; ++tap) sum += values[at++] * x(row + tap, input);
      }
      want.push_back(residual(row, output) + 0.5 * std::max(sum, 0.0));
    }
  }
  for_each_target([&] {
    const GuardedMatrix<> y(rows, Small.outputs);
    small_matmul<Small, Activation::relu>([&](size_t row, size_t tap) { return &x(row + tap, 0); }, packed.matrix(),
                                          {.residual = residual, .gain = 0.5F}, Frames<Small.outputs>(y.data(), rows));
    CHECK(Difference(y.flat(), want).largest < 2e-6);
  });
}

}  // namespace

TEST_CASE("small_matmul equals a plain loop, with one output and with more than the registers hold") {
  check_small_matmul<SmallShape{1, 37}>();
  check_small_matmul<SmallShape{53, 3, 2}>();
}

TEST_CASE("gru_cell equals a plain loop, from tiny gates to saturated ones") {
  constexpr size_t size = 1237;
  Random random;
  const GuardedMatrix<> gates(2, 3 * size);
  random.fill(gates[0], -12, 12);
  random.fill(gates[1]);
  const std::vector<float> before = random.values(size);
  const auto gate = [&](size_t at) { return 1 / (1 + std::exp(-double{gates(0, at)} - gates(1, at))); };
  std::vector<double> want;
  for (size_t at = 0; at < size; ++at) {
    const double candidate = std::tanh(gates(0, 2 * size + at) + gate(at) * gates(1, 2 * size + at));
    want.push_back(std::lerp(candidate, before[at], gate(size + at)));
  }
  for_each_target([&] {
    const GuardedMatrix<> hidden(1, size);
    std::ranges::copy(before, hidden.data());
    gru_cell(gates[0], gates[1], hidden[0]);
    CHECK(Difference(hidden.flat(), want).largest < 8e-7);
  });
}

}  // namespace ingot::test
