// The error is in a library header, and this line is among its notes.
// expect: wrong_own_tensor.cpp:7
// expect: the table has [256]
// expect: the layer needs [255]
#include "network.hpp"

auto bind(const ingot::Weights& weights) { return weights.tensor<255>(ingot::at<table, "input.bias">); }
