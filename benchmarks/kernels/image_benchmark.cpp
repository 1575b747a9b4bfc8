#include <array>

#include <benchmark/benchmark.h>

#include <ingot/layers/conv2d.hpp>
#include <ingot/layers/group_norm.hpp>
#include <ingot/layers/pool2d.hpp>
#include <ingot/layers/prelu.hpp>
#include <ingot/layers/rms_norm.hpp>
#include <ingot/layers/workspace.hpp>
#include <ingot/tensor/tensor.hpp>

#include "rate.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

constexpr std::array<Descriptor, 4> image_tensors{{{"full.weight", {64, 64, 3, 3}},
                                                   {"depthwise3.weight", {64, 1, 3, 3}},
                                                   {"depthwise7.weight", {64, 1, 7, 7}},
                                                   {"slopes.weight", {64}}}};
constexpr WeightTable image_table{"image", {}, image_tensors};

template <size_t Kernel, size_t Groups, size_t Tile = 0>
using ImageConv = Conv2d<Conv2dConfig{
    .in = 64, .out = 64, .kernel = Kernel, .padding = Kernel / 2, .groups = Groups, .bias = false, .winograd = Tile}>;

template <class Layer, FixedString... Name>
void on_image(benchmark::State& state) {
  RandomWeights random(image_table);
  const Weights weights = random.weights();
  const Layer layer = [&] {
    if constexpr (sizeof...(Name) == 0) return Layer();
    if constexpr (sizeof...(Name) == 1) return Layer(weights, Place<image_table, Name>()...);
  }();
  Tensor<float, 56, 56, 64> x;
  Random().fill(x.view());
  const auto run = [&](Context context) { return layer(x.view(), context); };
  Workspace workspace(run);
  measure(state, "values", x.size(), [&] { workspace(run); });
}

BENCHMARK(on_image<ImageConv<3, 1>, "full">)->Name("conv2d/patches");
BENCHMARK(on_image<ImageConv<3, 1, 2>, "full">)->Name("conv2d/winograd2");
BENCHMARK(on_image<ImageConv<3, 1, 4>, "full">)->Name("conv2d/winograd4");
BENCHMARK(on_image<ImageConv<3, 64>, "depthwise3">)->Name("conv2d/depthwise3");
BENCHMARK(on_image<ImageConv<7, 64>, "depthwise7">)->Name("conv2d/depthwise7");
BENCHMARK(on_image<MaxPool2d<Pool2dConfig{.kernel = 3, .stride = 2}>>)->Name("max_pool2d");
BENCHMARK(on_image<GroupNorm<8, 64>>)->Name("group_norm");
BENCHMARK(on_image<RMSNorm<64>>)->Name("rms_norm");
BENCHMARK(on_image<PReLU<64>, "slopes">)->Name("prelu");

}  // namespace
}  // namespace ingot::test
