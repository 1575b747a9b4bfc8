// expect: input.weight
// expect: the table has [256, 80]
// expect: the layer needs [128, 80]
#include "network.hpp"

template <auto& Table>
struct Network {
  ingot::Weights weights;
  ingot::Linear<ingot::LinearConfig{.in = 80, .out = 128}> input{weights, ingot::at<Table, "input">};  // Here.
};

int main() { return ingot::load<Network<table>>("network.ingot") ? 0 : 1; }
