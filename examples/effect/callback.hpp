#pragma once

#include <algorithm>
#include <span>

#include <portaudio.h>

#include <ingot/layers/stream.hpp>

#include "effect.hpp"
#include "overdrive.hpp"

namespace example {

using Overdrive = Effect<overdrive>;

/// PortAudio's callback, for mono floats. `user` is an `ingot::Stream<Overdrive>`.
inline int process(const void* input, void* output, unsigned long count, const PaStreamCallbackTimeInfo* /*time*/,
                   PaStreamCallbackFlags /*flags*/, void* user) {
  auto& stream = *static_cast<ingot::Stream<Overdrive>*>(user);
  const std::span played(static_cast<float*>(output), count);
  auto next = played.begin();
  stream.push({static_cast<const float*>(input), count},
              [&](ingot::Frames<1> ready) { next = std::ranges::copy(ready.flat(), next).out; });
  // One NaN would stay in the GRU's state for ever.
  if (count != 0 && !ingot::is_finite(played.back())) {
    stream.reset();
    std::ranges::fill(played, 0.0F);
  }
  return paContinue;
}

}  // namespace example
