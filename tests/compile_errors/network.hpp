#pragma once

#include <array>

#include <ingot/layers/linear.hpp>
#include <ingot/weights/load.hpp>

inline constexpr std::array<ingot::Descriptor, 2> tensors{
    {{.name = "input.weight", .shape = {256, 80}}, {.name = "input.bias", .shape = {256}}}};
inline constexpr ingot::WeightTable table{"network", {}, tensors};
