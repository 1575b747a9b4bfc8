#pragma once

// A host's own network, with a table as `ingot import` writes them. It is quick to compile.

#include <array>
#include <cstdio>
#include <span>

#include <ingot/layers/linear.hpp>
#include <ingot/layers/workspace.hpp>
#include <ingot/weights/load.hpp>

inline constexpr std::array<ingot::Descriptor, 2> tiny_tensors{
    {{.name = "sum.weight", .shape = {2, 3}}, {.name = "sum.bias", .shape = {2}, .offset = 6 * sizeof(float)}}};
inline constexpr ingot::WeightTable tiny{
    .model = "tiny", .tensors = tiny_tensors, .source = {.size = 8 * sizeof(float), .header_hash = ingot::hash_of("")}};

template <const ingot::WeightTable& Table>
struct Tiny {
  ingot::Weights weights;
  ingot::Linear<ingot::LinearConfig{.in = 3, .out = 2}> sum{weights, ingot::at<Table, "sum">};
};

static bool tiny_model_works() {
  static constexpr std::array<float, 8> file{1, 2, 3, 4, 5, 6, 7, 8};
  static constexpr std::array<float, 3> input{1, 10, 100};
  const auto model = ingot::load<Tiny<tiny>>(std::as_bytes(std::span(file)));
  if (!model) {
    std::puts(model.error().message.c_str());
    return false;
  }
  const auto run = [&](ingot::Context context) {
    return model->sum(ingot::Frames<3, const float>(input.data(), 1), context)[0];
  };
  ingot::Workspace workspace(run);
  const auto output = workspace(run);
  return output[0] == 328 && output[1] == 662;
}
