#include <array>
#include <cmath>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/glu.hpp>
#include <ingot/kernels/gru_cell.hpp>
#include <ingot/kernels/lstm_cell.hpp>

#include "support/trials.hpp"

namespace ingot::test {
namespace {

double gate(double x) { return 1 / (1 + std::exp(-x)); }

std::vector<double> plain_gru_cell(const auto& from_input, const auto& from_hidden, VectorView<const float> hidden) {
  const size_t size = hidden.size();
  const auto both = [&](size_t at) { return gate(double{from_input[at]} + from_hidden[at]); };
  return tabulate(size, [&](size_t at) {
    const double candidate = std::tanh(from_input[2 * size + at] + both(at) * from_hidden[2 * size + at]);
    return std::lerp(candidate, hidden[at], both(size + at));
  });
}

template <size_t Inputs, size_t Hidden>
void check_small_gru(Trial& trial) {
  const std::array weights{trial.values(3 * Hidden * Inputs), trial.values(3 * Hidden * Hidden)};
  const std::array biases{trial.values(3 * Hidden), trial.values(3 * Hidden)};
  const auto product = [&](size_t which, VectorView<const float> x) {
    return tabulate(3 * Hidden, [&](size_t out) {
      return biases[which][out] +
             sum_of(x.size(), [&](size_t in) { return double{x[in]} * weights[which][out * x.size() + in]; });
    });
  };
  const MatrixView<float> x = trial.matrix(trial.number, Inputs);
  const MatrixView<float> y = trial.matrix(trial.number, Hidden);
  const VectorView<float> start = trial.vector(Hidden);
  const View<float, Hidden> hidden(trial.copy_of(start));
  small_gru<Inputs>(x, trial.packed(weights[0], {3 * Hidden, Inputs}, Precision::f32, biases[0]),
                    trial.packed(weights[1], {3 * Hidden, Hidden}, Precision::f32, biases[1]), hidden,
                    Frames<Hidden>(y));
  for (size_t time = 0; time < trial.number; ++time) {
    const VectorView<float> before = time == 0 ? start : y[time - 1];
    REQUIRE(Difference(y[time], plain_gru_cell(product(0, x[time]), product(1, before), before)).largest < 2e-6);
  }
  REQUIRE(Difference(hidden, y[trial.number - 1]).largest == 0);
}

}  // namespace

TEST_CASE("glu equals a plain loop, in place too") {
  for_each_trial(50, [](Trial& trial) {
    const size_t channels = trial.number;
    const MatrixView<float> x = trial.matrix(3, 2 * channels, -8, 8);
    const auto want =
        tabulate(3, channels, [&](size_t row, size_t at) { return x(row, at) * gate(x(row, channels + at)); });
    const MatrixView<float> y = trial.either() ? x.channels({0, channels}) : trial.matrix(3, channels);
    glu(x, y);
    REQUIRE(Difference(elements(y), want).largest < 2e-6);
  });
}

TEST_CASE("lstm_cell equals a plain loop") {
  for_each_trial(50, [](Trial& trial) {
    const size_t size = trial.number;
    const VectorView<float> gates = trial.vector(4 * size, -6, 6);
    const VectorView<float> cell = trial.vector(size, -2, 2);
    const VectorView<float> hidden = trial.vector(size);
    const auto want_cell = tabulate(size, [&](size_t i) {
      return gate(gates[size + i]) * cell[i] + gate(gates[i]) * std::tanh(gates[2 * size + i]);
    });
    const auto want_hidden =
        tabulate(size, [&](size_t i) { return gate(gates[3 * size + i]) * std::tanh(want_cell[i]); });
    lstm_cell(gates, cell, hidden);
    REQUIRE(Difference(cell, want_cell).largest < 1e-6);
    REQUIRE(Difference(hidden, want_hidden).largest < 1e-6);
  });
}

TEST_CASE("gru_cell equals a plain loop, from tiny gates to saturated ones") {
  for_each_trial(50, [](Trial& trial) {
    const VectorView<float> from_input = trial.vector(3 * trial.number, -12, 12);
    const VectorView<float> from_hidden = trial.vector(3 * trial.number);
    const VectorView<float> hidden = trial.vector(trial.number);
    const auto want = plain_gru_cell(from_input, from_hidden, hidden);
    gru_cell(from_input, from_hidden, hidden);
    REQUIRE(Difference(hidden, want).largest < 8e-7);
  });
}

TEST_CASE("small_gru equals a plain loop at each step") {
  for_each_trial(4, check_small_gru<3, 5>);
  for_each_trial(4, check_small_gru<7, 19>);
}

}  // namespace ingot::test
