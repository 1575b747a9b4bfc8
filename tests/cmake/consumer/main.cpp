#include <cstdio>

#include <ingot/weights/load.hpp>

#include "gain_bytes.hpp"

template <const ingot::WeightTable& Table>
struct Gain {
  ingot::Weights weights;
  ingot::View<const float, 1> value = weights.tensor<1>(ingot::at<Table, "gain">);
};

int main() { std::printf("%g\n", ingot::load<Gain<gain>>(gain_bytes())->value[0]); }
