#pragma once

// Plain 1-d convolutions over channels-last frames, as PyTorch's manual defines them.

#include <cstddef>
#include <span>
#include <vector>

#include <ingot/layers/conv_config.hpp>

#include "support/activation.hpp"

namespace ingot::test {

inline std::vector<float> reference_pad(std::span<const float> x, size_t channels, size_t before, size_t after,
                                        Padding mode) {
  const auto length = static_cast<std::ptrdiff_t>(x.size() / channels);
  std::vector<float> y;
  for (auto at = -static_cast<std::ptrdiff_t>(before); at < length + static_cast<std::ptrdiff_t>(after); ++at) {
    std::ptrdiff_t frame = at;
    if (at < 0) frame = mode == Padding::reflect ? -at : 0;
    if (at >= length) frame = mode == Padding::reflect ? 2 * length - 2 - at : length - 1;
    for (size_t channel = 0; channel < channels; ++channel) {
      y.push_back(frame != at && mode == Padding::zeros ? 0 : x[static_cast<size_t>(frame) * channels + channel]);
    }
  }
  return y;
}

inline std::vector<float> reference_conv1d(std::span<const float> input, const ConvConfig& config,
                                           std::span<const float> weights, std::span<const float> bias) {
  const size_t reach = config.dilation * (config.kernel - 1);
  size_t before = config.padding == ConvConfig::same ? reach / 2 : config.padding;
  size_t after = config.padding == ConvConfig::same ? (reach + 1) / 2 : config.padding;
  if (config.causal) before = reach, after = 0;
  const std::vector<float> x = reference_pad(input, config.in, before, after, config.padding_mode);
  const size_t width = config.in / config.groups;
  std::vector<float> y;
  for (size_t start = 0; start + reach < x.size() / config.in; start += config.stride) {
    for (size_t out = 0; out < config.out; ++out) {
      const size_t first_input = out / (config.out / config.groups) * width;
      double sum = config.bias ? bias[out] : 0;
      for (size_t in = 0; in < width; ++in) {
        for (size_t tap = 0; tap < config.kernel; ++tap) {
          sum += double{weights[(out * width + in) * config.kernel + tap]} *
                 x[(start + tap * config.dilation) * config.in + first_input + in];
        }
      }
      y.push_back(static_cast<float>(reference_activation(config.activation, sum)));
    }
  }
  return y;
}

inline std::vector<float> reference_conv_transpose1d(std::span<const float> x, const ConvConfig& config,
                                                     std::span<const float> weights, std::span<const float> bias) {
  const size_t frames = x.size() / config.in;
  const size_t uncut = (frames - 1) * config.stride + config.dilation * (config.kernel - 1) + 1 + config.output_padding;
  const size_t length = config.causal ? frames * config.stride : uncut - std::min(uncut, 2 * config.padding);
  const size_t width = config.out / config.groups;
  std::vector<double> sums(length * config.out);
  for (size_t at = 0; at < x.size(); ++at) {
    const size_t in = at % config.in;
    for (size_t index = 0; index < width * config.kernel; ++index) {
      const size_t time = at / config.in * config.stride + index % config.kernel * config.dilation - config.padding;
      const size_t out = in / (config.in / config.groups) * width + index / config.kernel;
      if (time < length) sums[time * config.out + out] += double{x[at]} * weights[in * width * config.kernel + index];
    }
  }
  std::vector<float> y;
  y.reserve(sums.size());
  for (const double sum : sums) {
    y.push_back(static_cast<float>(
        reference_activation(config.activation, sum + (config.bias ? bias[y.size() % config.out] : 0))));
  }
  return y;
}

}  // namespace ingot::test
