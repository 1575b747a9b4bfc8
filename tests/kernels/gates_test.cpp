#include <array>
#include <cmath>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/glu.hpp>
#include <ingot/kernels/small_recurrent.hpp>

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

/// Also brings `cell` up to date.
std::vector<double> plain_lstm_cell(const auto& from_input, const auto& from_hidden, std::vector<double>& cell) {
  const size_t size = cell.size();
  return tabulate(size, [&](size_t i) {
    const auto sum = [&](size_t which) { return double{from_input[which * size + i]} + from_hidden[which * size + i]; };
    cell[i] = gate(sum(1)) * cell[i] + gate(sum(0)) * std::tanh(sum(2));
    return gate(sum(3)) * std::tanh(cell[i]);
  });
}

template <Cell Kind, size_t Inputs, size_t Hidden>
void check_small_recurrent(Trial& trial) {
  constexpr size_t gates = gates_of(Kind) * Hidden;
  const std::array weights{trial.values(gates * Inputs), trial.values(gates * Hidden)};
  const std::array biases{trial.values(gates), trial.values(gates)};
  const auto product = [&](size_t which, VectorView<const float> x) {
    return tabulate(gates, [&](size_t out) {
      return biases[which][out] +
             sum_of(x.size(), [&](size_t in) { return double{x[in]} * weights[which][out * x.size() + in]; });
    });
  };
  const MatrixView<float> x = trial.matrix(trial.number, Inputs);
  const MatrixView<float> y = trial.matrix(trial.number, Hidden);
  const VectorView<float> start = trial.vector(Hidden);
  const CellState state{trial.copy_of(start), trial.vector(Hidden)};
  std::vector<double> cell(state.cell.begin(), state.cell.end());
  small_recurrent<Kind, Inputs>(x, trial.packed(weights[0], {gates, Inputs}, Precision::f32, biases[0]),
                                trial.packed(weights[1], {gates, Hidden}, Precision::f32, biases[1]), state,
                                Frames<Hidden>(y));
  for (size_t time = 0; time < trial.number; ++time) {
    const VectorView<float> before = time == 0 ? start : y[time - 1];
    const auto want = Kind == Cell::gru ? plain_gru_cell(product(0, x[time]), product(1, before), before)
                                        : plain_lstm_cell(product(0, x[time]), product(1, before), cell);
    REQUIRE(Difference(y[time], want).largest < 2e-6);
  }
  REQUIRE(Difference(state.hidden, y[trial.number - 1]).largest == 0);
  REQUIRE(Difference(state.cell, cell).largest < 2e-6);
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
    const VectorView<float> from_input = trial.vector(4 * size, -6, 6);
    const VectorView<float> from_hidden = trial.vector(4 * size);
    const VectorView<float> cell = trial.vector(size, -2, 2);
    const VectorView<float> hidden = trial.vector(size);
    std::vector<double> want_cell(cell.begin(), cell.end());
    const auto want_hidden = plain_lstm_cell(from_input, from_hidden, want_cell);
    lstm_cell(from_input, from_hidden, cell, hidden);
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

TEST_CASE("small_recurrent equals a plain loop at each step") {
  for_each_trial(4, check_small_recurrent<Cell::gru, 3, 5>);
  for_each_trial(4, check_small_recurrent<Cell::gru, 7, 19>);
  for_each_trial(4, check_small_recurrent<Cell::lstm, 2, 9>);
}

}  // namespace ingot::test
