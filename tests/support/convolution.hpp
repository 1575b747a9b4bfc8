#pragma once

#include <span>
#include <vector>

#include <ingot/kernels/window3x3.hpp>
#include <ingot/weights/descriptor.hpp>

#include "support/activation.hpp"

namespace ingot::test {

/// A plain 2-d convolution over a channels-last image; `shape` is `[out, in, k, k]`, with `in` = 1 if it is depthwise.
inline std::vector<float> reference_conv2d(std::span<const float> x, const Window3x3& window,
                                           std::span<const float> weights, const Shape& shape,
                                           std::span<const float> bias, Activation activation) {
  const size_t channels = x.size() / (window.height * window.width);
  const size_t kernel = shape[2];
  std::vector<float> y;
  for (size_t row = 0; row < window.output_height(); ++row) {
    for (size_t column = 0; column < window.output_width(); ++column) {
      for (size_t out = 0; out < shape[0]; ++out) {
        double sum = bias[out];
        for (size_t index = 0; index < shape[1] * kernel * kernel; ++index) {
          const size_t v = row * window.stride + index / kernel % kernel - window.pad_top;
          const size_t u = column * window.stride + index % kernel - window.pad_left;
          const size_t in = shape[1] == channels ? index / (kernel * kernel) : out;
          if (v >= window.height || u >= window.width) continue;
          sum += double{x[(v * window.width + u) * channels + in]} * weights[out * shape.size() / shape[0] + index];
        }
        y.push_back(static_cast<float>(reference_activation(activation, sum)));
      }
    }
  }
  return y;
}

}  // namespace ingot::test
