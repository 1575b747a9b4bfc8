#pragma once

#include <ingot/layers/conv2d.hpp>
#include <ingot/layers/linear.hpp>
#include <ingot/layers/pool2d.hpp>
#include <ingot/weights/repeat.hpp>

namespace resnet {

using namespace ingot;

template <size_t In, size_t Out, size_t Kernel, size_t Stride, Activation Then = Activation::relu>
using Conv = Conv2d<Conv2dConfig{.in = In,
                                 .out = Out,
                                 .kernel = Kernel,
                                 .stride = Stride,
                                 .padding = Kernel / 2,
                                 .bias = false,
                                 .activation = Then}>;

/// relu(skip + bn2(conv2(relu(bn1(conv1(x))))))
template <size_t In, size_t Out>
struct Block {
  Conv<In, Out, 3, Out / In> conv1;
  Conv<Out, Out, 3, 1> conv2;

  Block(const Weights& weights, auto place)
      : conv1(weights, inside<"conv1">(place), inside<"bn1">(place)),
        conv2(weights, inside<"conv2">(place), inside<"bn2">(place)) {}

  Pixels<Out> operator()(Pixels<In> x, Pixels<Out> skip, Context context) const {
    const auto scope = context.scope();
    conv2.accumulate(skip, conv1(x, context), context);
    return skip;
  }
};

/// Two blocks, of which the first halves the image and doubles the channels.
template <size_t In, size_t Out = 2 * In>
struct Stage {
  Conv<In, Out, 1, 2, Activation::none> downsample;
  Block<In, Out> first;
  Block<Out, Out> second;

  Stage(const Weights& weights, auto place)
      : downsample(weights, inside<0, "downsample", 0>(place), inside<0, "downsample", 1>(place)),
        first(weights, inside<0>(place)),
        second(weights, inside<1>(place)) {}

  Pixels<Out> operator()(Pixels<In> x, Context context) const {
    const Pixels<Out> y = first(x, downsample(x, context), context);
    return second(y, y, context);
  }
};

template <const WeightTable& Table>
struct ResNet18 {
  Weights weights;
  Conv<3, 64, 7, 2> stem{weights, at<Table, "conv1">, at<Table, "bn1">};
  MaxPool2d<Pool2dConfig{.kernel = 3, .stride = 2, .padding = 1}> pool{};
  std::array<Block<64, 64>, 2> layer1 = repeat<Block<64, 64>, 2>(weights, at<Table, "layer1">);
  Stage<64> layer2{weights, at<Table, "layer2">};
  Stage<128> layer3{weights, at<Table, "layer3">};
  Stage<256> layer4{weights, at<Table, "layer4">};
  Linear<LinearConfig{.in = 512, .out = 1000}> fc{weights, at<Table, "fc">};

  /// From a normalised RGB image of any size to its logits.
  View<float, 1000> operator()(Pixels<3, const float> image, Context context) const {
    const Pixels<64> x = pool(stem(image, context), context);
    for (const auto& block : layer1) block(x, x, context);
    const Pixels<512> features = layer4(layer3(layer2(x, context), context), context);
    return fc(AdaptiveAvgPool2d<1>()(features, context)[0], context)[0];
  }
};

}  // namespace resnet
