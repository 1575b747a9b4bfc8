// expect: gru.weight_ih_l0
// expect: [48, 4]
// expect: [24, 4]
#include <array>

#include <ingot/layers/gru.hpp>
#include <ingot/weights/load.hpp>

constexpr std::array<ingot::Descriptor, 4> tensors{{{"gru.weight_ih_l0", {48, 4}},
                                                    {"gru.weight_hh_l0", {48, 16}},
                                                    {"gru.bias_ih_l0", {48}},
                                                    {"gru.bias_hh_l0", {48}}}};
constexpr ingot::WeightTable table{"network", {}, tensors};

template <auto& Table>
struct Network {
  ingot::Weights weights;
  ingot::Gru<ingot::GruConfig{.in = 4, .hidden = 8}> gru{weights, ingot::at<Table, "gru">};  // Here.
};

int main() { return ingot::load<Network<table>>("network.ingot") ? 0 : 1; }
