#pragma once

#include <array>
#include <string>

#include "../examples/effect/effect.hpp"
#include "support/weights.hpp"

namespace ingot::test {

template <size_t Knobs>
inline constexpr std::array<Descriptor, 8> effect_tensors{{{"conv.weight", {16, 1 + Knobs, 8}},
                                                           {"conv.bias", {16}},
                                                           {"gru.weight_ih_l0", {48, 16}},
                                                           {"gru.weight_hh_l0", {48, 16}},
                                                           {"gru.bias_ih_l0", {48}},
                                                           {"gru.bias_hh_l0", {48}},
                                                           {"out.weight", {1, 16}},
                                                           {"out.bias", {1}}}};
inline constexpr WeightTable effect_table{"effect", {}, effect_tensors<0>};

/// The example's network, for random weights.
using Effect = example::Effect<effect_table>;

/// Without biases, so that its state decays towards zero in silence, and with weights times `gain`.
inline RandomWeights decaying_effect(float gain = 1) {
  RandomWeights weights(effect_table);
  for (const Descriptor& tensor : effect_table.tensors) {
    for (float& value : weights[std::string(tensor.name)]) value *= tensor.shape.rank == 1 ? 0 : gain;
  }
  return weights;
}

}  // namespace ingot::test
