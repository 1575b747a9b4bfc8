#include <cmath>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/layers/lstm.hpp>
#include <ingot/layers/workspace.hpp>

#include "support/errors.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

struct LstmCase {
  size_t in = 5;
  size_t hidden = 7;
};

constexpr TableBuilder describe(const LstmCase& of) {
  TableBuilder table;
  for (const size_t layer : {size_t{0}, size_t{1}}) {
    table.add(Name::join("lstm.weight_ih_l", layer), {4 * of.hidden, layer == 0 ? of.in : of.hidden});
    table.add(Name::join("lstm.weight_hh_l", layer), {4 * of.hidden, of.hidden});
    for (const char* kind : {"ih", "hh"}) table.add(Name::join("lstm.bias_", kind, "_l", layer), {4 * of.hidden});
  }
  return table;
}

/// One layer over a whole sequence.
std::vector<double> plain_lstm(RandomWeights& weights, size_t layer, const std::vector<double>& x, size_t in) {
  constexpr size_t size = LstmCase().hidden;
  std::vector<double> y(size);
  std::vector<double> cell(size);
  for (size_t at = 0; at < x.size(); at += in) {
    std::vector<double> gates(4 * size);
    const auto add = [&](const char* kind, const double* input, size_t inputs) {
      const std::vector<float>& matrix = weights[join("lstm.weight_", kind, "_l", layer)];
      for (size_t i = 0; i < matrix.size(); ++i) gates[i / inputs] += matrix[i] * input[i % inputs];
      for (size_t i = 0; i < gates.size(); ++i) gates[i] += weights[join("lstm.bias_", kind, "_l", layer)][i];
    };
    add("ih", &x[at], in);
    add("hh", &y[y.size() - size], size);
    const auto open = [&](size_t index) { return 1 / (1 + std::exp(-gates[index])); };
    for (size_t i = 0; i < size; ++i) {
      cell[i] = open(size + i) * cell[i] + open(i) * std::tanh(gates[2 * size + i]);
      y.push_back(open(3 * size + i) * std::tanh(cell[i]));
    }
  }
  return {y.begin() + size, y.end()};
}

}  // namespace

TEST_CASE("Lstm equals a plain loop, across calls") {
  RandomWeights random(built_table<LstmCase{}>);
  const Weights weights = random.weights();
  using Layer = Lstm<LstmConfig{.in = 5, .hidden = 7, .layers = 2}>;
  const Layer lstm(weights, at<built_table<LstmCase{}>, "lstm">);
  const std::vector<float> x = Random().values(size_t{9} * 5);
  const Frames<5, const float> frames(x.data(), 9);
  Layer::State state;
  Workspace workspace([&](Context context) { lstm(frames, state, context); });
  state.reset();
  std::vector<float> got;
  for (const Range rows : {Range{0, 4}, Range{4, 4}, Range{4, 9}}) {
    const auto y = workspace([&](Context context) { return lstm(frames.rows(rows), state, context); }).flat();
    got.insert(got.end(), y.begin(), y.end());
  }
  CHECK(Difference(got, plain_lstm(random, 1, plain_lstm(random, 0, {x.begin(), x.end()}, 5), 7)).largest < 1e-6);
}

}  // namespace ingot::test
