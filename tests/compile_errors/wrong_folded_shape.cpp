// expect: conv.weight
// expect: [16, 3, 3, 3]
// expect: [8, 3, 3, 3]
#include <ingot/layers/conv2d.hpp>

// The bias and the batch norm are misshapen too, but add no errors of their own.
inline constexpr std::array<ingot::Descriptor, 4> tensors{
    {{"conv.weight", {16, 3, 3, 3}}, {"conv.bias", {16}}, {"norm.running_mean", {16}}, {"norm.running_var", {16}}}};
inline constexpr ingot::WeightTable table{"network", {}, tensors};

auto bind(const ingot::Weights& weights) {
  using Conv = ingot::Conv2d<ingot::Conv2dConfig{.in = 3, .out = 8, .kernel = 3}>;
  return Conv(weights, ingot::at<table, "conv">, ingot::at<table, "norm">);  // Here.
}
