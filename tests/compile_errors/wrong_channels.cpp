// expect: wrong_channels.cpp:8
// expect: channels_match
// expect: 513
// expect: 80
#include "network.hpp"

void run(const ingot::Linear<ingot::LinearConfig{.in = 80, .out = 256}>& layer, ingot::Context context) {
  layer(context.frames<513>(1), context);
}
