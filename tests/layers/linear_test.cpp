#include <utility>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/layers/linear.hpp>
#include <ingot/layers/workspace.hpp>
#include <ingot/tensor/tensor.hpp>

#include "support/errors.hpp"
#include "support/pools.hpp"
#include "support/targets.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

struct LinearCase {
  Precision precision;
  size_t in;
  size_t out;
};

constexpr TableBuilder describe(const LinearCase& of) {
  TableBuilder table;
  table.add_with_bias("layer", {of.out, of.in}, of.precision);
  return table;
}

template <LinearCase Of>
void check_linear(size_t rows, double tolerance) {
  RandomWeights random(built_table<Of>);
  const Weights weights = random.weights();
  const Linear<LinearConfig{.in = Of.in, .out = Of.out}> layer(weights, at<built_table<Of>, "layer">);
  Tensor<float, dynamic_extent, Of.in> x(rows);
  // Rows of very different sizes must not share a scale.
  for (size_t row = 0; row < rows; ++row) Random(row).fill(x[row], row % 2 == 0 ? -1 : -1000, 1);
  const std::vector<float>& matrix = random["layer.weight"];
  std::vector<std::vector<double>> want(rows, {random["layer.bias"].begin(), random["layer.bias"].end()});
  for (size_t row = 0; row < rows; ++row) {
    for (size_t at = 0; at < matrix.size(); ++at) want[row][at / Of.in] += double{matrix[at]} * x(row, at % Of.in);
  }
  const auto run = [&](Context context) { return layer(x.view(), context); };
  for_each_target([&] {
    Workspace alone(run);
    const Frames<Of.out> y = alone(run);
    for (size_t row = 0; row < rows; ++row) REQUIRE(Difference(y[row], want[row]).relative < tolerance);
    BackwardPool pool{5};
    Workspace shared(run, pool);
    CHECK(Difference(shared(run).flat(), y.flat()).largest == 0);
    CHECK(pool.jobs > 0);
  });
}

}  // namespace

TEST_CASE("Linear equals a plain loop in every precision, and threads change no bit") {
  check_linear<{Precision::f32, 301, 203}>(7, 1e-6);
  check_linear<{Precision::f32, 101, 19}>(300, 1e-6);
  check_linear<{Precision::int16, 301, 203}>(7, 1e-3);
  check_linear<{Precision::int8, 301, 203}>(7, 1e-2);
  check_linear<{Precision::int8, 256, 50}>(90, 2e-2);
  check_linear<{Precision::int4, 301, 203}>(7, 0.12);
}

TEST_CASE("a small Linear adds a normalised input to a sum") {
  static constexpr std::array tensors{Descriptor{"layer.weight", {3, 2}}, Descriptor{"layer.bias", {3}},
                                      Descriptor{"norm.weight", {2}}, Descriptor{"norm.bias", {2}}};
  static constexpr WeightTable table{"test", {}, tensors};
  RandomWeights random(table);
  random["layer.weight"] = {1, 2, 5, 3, 8, 4};
  random["layer.bias"] = {0, 0, 1};
  random["norm.weight"] = {1, 1};
  random["norm.bias"] = {0, 0};
  const Weights weights = random.weights();
  const Linear<LinearConfig{.in = 2, .out = 3, .activation = Activation::relu}> layer(weights, at<table, "layer">);
  const LayerNorm<2> norm(weights, at<table, "norm">);
  std::array<float, 2> x{100, -100};
  std::array<float, 3> sum{10, 20, 30};
  const auto run = [&](Context context) {
    layer.add_to(Frames<3>(sum.data(), 1), norm.of(Frames<2>(x.data(), 1)), context, 0.5F);
  };
  Workspace workspace(run);
  workspace(run);
  CHECK(Difference(sum, std::array{10.0, 21.0, 32.5}).largest < 1e-5);
}

}  // namespace ingot::test
