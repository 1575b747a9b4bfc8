// expect: wrong_image_channels.cpp:8
// expect: channels_match
// expect: 65
// expect: 64
#include <ingot/layers/conv2d.hpp>

void run(const ingot::Conv2d<ingot::Conv2dConfig{.in = 64, .out = 8}>& layer, ingot::Pixels<65> x) {
  layer(x, ingot::Context());  // One channel too many.
}
