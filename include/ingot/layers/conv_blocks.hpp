#pragma once

// Packs a convolution whose weights are mostly zero by construction: one with groups, or a transposed one.

#include <algorithm>
#include <span>
#include <vector>

#include <ingot/layers/conv_config.hpp>
#include <ingot/layers/convolution.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI::detail {

/// The input channels and the taps outside which the weights of some outputs are zero.
struct ConvSupport {
  Range inputs;
  Range taps;

  void include(const ConvSupport& other) noexcept {
    inputs = {std::min(inputs.begin, other.inputs.begin), std::max(inputs.end, other.inputs.end)};
    taps = {std::min(taps.begin, other.taps.begin), std::max(taps.end, other.taps.end)};
  }
  friend constexpr bool operator==(const ConvSupport&, const ConvSupport&) = default;
};

/// Weights `[out, in / groups, kernel]`, for `pack_blocks`.
struct GroupedWeights {
  ConvConfig config;
  std::vector<float> values;
  const float* biases;

  [[nodiscard]] size_t outputs() const noexcept { return config.out; }
  [[nodiscard]] float bias(size_t output) const noexcept { return biases == nullptr ? 0 : biases[output]; }
  [[nodiscard]] ConvSupport support(size_t output) const noexcept {
    return {Range{0, config.in}.part(output / (config.out / config.groups), config.groups), {0, config.kernel}};
  }
  [[nodiscard]] float weight(size_t output, size_t input, size_t tap) const noexcept {
    const Range group = support(output).inputs;
    if (input < group.begin || input >= group.end) return 0;
    return values[(output * group.size() + input - group.begin) * config.kernel + tap];
  }
};

/// `Sparse` has `outputs()`, `support(output)`, `weight(output, input, tap)` and `bias(output)`.
template <class Sparse>
ConvBlock pack_block(const Weights& weights, const Sparse& sparse, Range outputs, const ConvSupport& support) {
  const Shape shape{outputs.size(), support.inputs.size(), support.taps.size()};
  std::vector<float> values(shape.size());
  const GridView<float> dense(values.data(), outputs.size(), support.inputs.size(), support.taps.size());
  const std::span<float> bias = weights.allocate<float>(outputs.size());
  for (size_t output = 0; output < outputs.size(); ++output) {
    bias[output] = sparse.bias(outputs.begin + output);
    for (size_t tap = 0; tap < support.taps.size(); ++tap) {
      for (size_t input = 0; input < support.inputs.size(); ++input) {
        dense(output, input, tap) =
            sparse.weight(outputs.begin + output, support.inputs.begin + input, support.taps.begin + tap);
      }
    }
  }
  PackedMatrix packed = weights.packed(values, shape, Precision::f32);
  packed.bias = bias.data();
  return {packed, outputs.begin, support.inputs, support.taps};
}

/// Blocks that live as long as the weights.
inline std::span<const ConvBlock> keep_blocks(const Weights& weights, std::span<const ConvBlock> blocks) {
  const std::span<ConvBlock> kept = weights.allocate<ConvBlock>(blocks.size());
  std::ranges::copy(blocks, kept.begin());
  return kept;
}

/// Makes a block of each run of panels that have the same support.
template <class Sparse>
std::span<const ConvBlock> pack_blocks(const Weights& weights, const Sparse& sparse) {
  const size_t outputs = sparse.outputs();
  const auto support_of_panel = [&](size_t first) {
    ConvSupport support = sparse.support(first);
    for (size_t output = first; output < std::min(outputs, first + panel_width); ++output) {
      support.include(sparse.support(output));
    }
    return support;
  };
  std::vector<ConvBlock> blocks;
  for (size_t begin = 0, end = 0; begin < outputs; begin = end) {
    const ConvSupport support = support_of_panel(begin);
    while (end < outputs && support_of_panel(end) == support) end = std::min(outputs, end + panel_width);
    blocks.push_back(pack_block(weights, sparse, {begin, end}, support));
  }
  return keep_blocks(weights, blocks);
}

/// The `bias` of the layer at `place`, or null if it has none.
template <size_t Outputs, bool HasBias, class At>
const float* bias_of(const Weights& weights, At place) {
  if constexpr (HasBias) return weights.tensor<Outputs>(inside<"bias">(place)).data();
  return nullptr;
}

}  // namespace ingot::inline INGOT_ABI::detail
