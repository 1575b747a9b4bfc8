// expect: the table lacks it
// expect: output.weight
#include "network.hpp"

template <auto& Table>
struct Network {
  ingot::Weights weights;
  ingot::Linear<ingot::LinearConfig{.in = 80, .out = 256}> output{weights, ingot::at<Table, "output">};  // Here.
};

int main() { return ingot::load<Network<table>>("network.ingot") ? 0 : 1; }
