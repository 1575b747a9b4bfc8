#pragma once

// The sizes of a Conformer's layers. They stand apart from the layers, so that the importer compiles no kernel.

#include <algorithm>

#include <ingot/weights/descriptor.hpp>

namespace ingot::inline INGOT_ABI {

struct SubsamplingConfig {
  size_t bands = 0;
  size_t channels = 0;
  size_t out = 0;
  bool causal = false;  ///< Pads both axes by 2 before and 1 after, and not by 1 and 1.

  static constexpr size_t stages = 3;
  static constexpr size_t factor = 8;

  [[nodiscard]] constexpr size_t pad_before() const noexcept { return causal ? 2 : 1; }

  /// What the first `count` stages leave of an axis.
  [[nodiscard]] constexpr size_t reduced(size_t size, size_t count = stages) const noexcept {
    for (; count != 0; --count) size = (size + pad_before()) / 2;
    return size;
  }

  /// The first row of the input that an output frame reads.
  [[nodiscard]] constexpr size_t first_row_of(size_t frame) const noexcept {
    return frame * factor - std::min(frame * factor, (factor - 1) * pad_before());
  }
};

struct ConformerConfig {
  size_t width = 0;
  size_t heads = 0;
  size_t hidden = 0;  ///< Of the feed-forward modules.
  size_t kernel = 0;
  bool biases = false;
  bool streaming = false;        ///< The convolution is causal, and keys and values are cached.
  bool conv_layer_norm = false;  ///< Or else a batch norm was folded into the depthwise convolution.
  bool halves = false;           ///< Keys, values and positions are kept in 16 bits.
  size_t farthest_past = 0;      ///< How far a key may lie before its query, in frames.
  size_t farthest_future = 0;

  /// Of `self_attn.relative_keys`: the projected position of each distance from the farthest past on, packed as
  /// attention reads keys. They do not depend on the input, so the importer computes them.
  [[nodiscard]] constexpr Shape relative_keys_shape() const noexcept {
    return {heads, divide_up(farthest_past + 1 + farthest_future, panel_width), width / heads, panel_width};
  }
};

}  // namespace ingot::inline INGOT_ABI
