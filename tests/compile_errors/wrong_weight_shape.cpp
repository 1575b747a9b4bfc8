// expect: one shape in the weight table and another in its layer
// expect: input.weight
// expect: [256, 80]
// expect: [128, 80]
#include "network.hpp"

template <auto& Table>
struct Network {
  ingot::Weights weights;
  ingot::Linear<ingot::LinearConfig{.in = 80, .out = 128}> input{weights, ingot::at<Table, "input">};
};

int main() { return ingot::load<Network<table>>("network.ingot") ? 0 : 1; }
