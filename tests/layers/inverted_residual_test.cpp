#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/layers/inverted_residual.hpp>
#include <ingot/layers/workspace.hpp>

#include "support/convolution.hpp"
#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/pools.hpp"
#include "support/targets.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

struct BlockCase {
  InvertedResidualConfig config;
  Precision precision;
};

constexpr TableBuilder describe(const BlockCase& of) {
  const auto& config = of.config;
  const size_t taps = config.stem ? 3 : 1;
  TableBuilder table;
  table.add_with_bias("expand", {config.hidden, config.in, taps, taps}, config.stem ? Precision::f32 : of.precision);
  table.add_with_bias("depthwise", {config.hidden, 1, 3, 3});
  table.add_with_bias("project", {config.out, config.hidden, 1, 1}, of.precision);
  return table;
}

std::vector<float> reference_block(const InvertedResidualConfig& config, const WeightTable& table,
                                   RandomWeights& random, std::span<const float> x) {
  const auto convolve = [&](std::span<const float> input, const Window3x3& window, const std::string& layer,
                            Activation activation) {
    return reference_conv2d(input, window, random[layer + ".weight"], table[layer + ".weight"].shape,
                            random[layer + ".bias"], activation);
  };
  const Window3x3 window = config.window();
  const Window3x3 first = config.stem ? config.stem_window() : Window3x3{config.height, config.width, 1, 0, 0};
  const std::vector<float> expanded = convolve(x, first, "expand", Activation::relu6);
  std::vector<float> y = convolve(expanded, window, "depthwise", Activation::relu6);
  y = convolve(y, {window.output_height(), window.output_width(), 1, 0, 0}, "project", Activation::none);
  const std::span<const float> skipped = config.stem ? expanded : x;
  if (config.stride == 1 && skipped.size() == y.size()) {
    for (size_t index = 0; index < y.size(); ++index) y[index] += skipped[index];
  }
  return y;
}

template <BlockCase Of>
void check_block_in(double tolerance) {
  constexpr InvertedResidualConfig config = Of.config;
  CAPTURE(config.height, config.width, config.hidden, name_of(Of.precision));
  RandomWeights random(built_table<Of>);
  const Weights weights = random.weights();
  const InvertedResidual<config> block(weights, at<built_table<Of>>);
  const Guarded<float, config.height, config.width, config.in> x;
  Random().fill(x, -4, 4);
  const std::vector<float> want = reference_block(config, built_table<Of>, random, x.flat());
  const auto run_on = [&](size_t threads) {
    std::vector<float> y(want.size());
    const auto run = [&](Context context) { block(x, typename InvertedResidual<config>::Output(y.data()), context); };
    BackwardPool pool{threads};
    Workspace(run, pool)(run);
    return y;
  };
  for_each_target([&] {
    const std::vector<float> alone = run_on(1);
    CHECK(Difference(alone, want).relative < tolerance);
    for (const size_t threads : {2, 3, 16}) CHECK(Difference(run_on(threads), alone).largest == 0);
  });
}

template <InvertedResidualConfig Config>
void check_block() {
  check_block_in<{Config, Precision::f32}>(1e-6);
  check_block_in<{Config, Precision::int16}>(1e-3);
  check_block_in<{Config, Precision::int8}>(3e-2);
}

}  // namespace

TEST_CASE("an inverted residual block equals its three convolutions, on any number of threads") {
  check_block<{.height = 57, .width = 45, .in = 11, .hidden = 131, .out = 11}>();
  check_block<{.height = 60, .width = 91, .in = 8, .hidden = 96, .out = 24, .stride = 2, .same_padding = true}>();
  check_block<{.height = 45, .width = 70, .in = 8, .hidden = 144, .out = 24, .stride = 2, .fine = true}>();
  check_block<{.height = 7, .width = 6, .in = 64, .hidden = 400, .out = 64, .fine = true}>();
  check_block<{.height = 1, .width = 1, .in = 5, .hidden = 7, .out = 3, .stride = 2}>();
  check_block<{.height = 150, .width = 201, .in = 3, .hidden = 40, .out = 16, .same_padding = true, .stem = true}>();
  check_block<{.height = 33, .width = 20, .in = 3, .hidden = 8, .out = 8, .stem = true}>();
}

}  // namespace ingot::test
