#pragma once

#include <algorithm>

#include <portaudio.h>

#include <ingot/audio/switcher.hpp>

#include "effect.hpp"
#include "overdrive.hpp"

namespace example {

using Overdrive = Effect<overdrive>;

/// PortAudio's callback, for mono floats. `user` is an `ingot::Switcher`.
inline int process(const void* input, void* output, unsigned long count, const PaStreamCallbackTimeInfo* /*time*/,
                   PaStreamCallbackFlags /*flags*/, void* user) {
  auto* const samples = static_cast<float*>(output);
  if (input != output) std::copy_n(static_cast<const float*>(input), count, samples);
  static_cast<ingot::Switcher*>(user)->process({&samples, 1}, count);
  return paContinue;
}

}  // namespace example
