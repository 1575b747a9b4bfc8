#pragma once

#include <algorithm>
#include <atomic>

#include <portaudio.h>

#include <ingot/audio/switcher.hpp>

#include "adjustable.hpp"
#include "effect.hpp"
#include "overdrive.hpp"

namespace example {

using Overdrive = Effect<overdrive>;
using Adjustable = Effect<adjustable>;

/// What the audio thread shares with the rest of the program.
struct Pedal {
  ingot::Switcher switcher;
  std::atomic<float> knob = 0;  ///< A model without one ignores it.
};

/// PortAudio's callback, for mono floats. `user` is a `Pedal`.
inline int process(const void* input, void* output, unsigned long count, const PaStreamCallbackTimeInfo* /*time*/,
                   PaStreamCallbackFlags /*flags*/, void* user) {
  auto* const samples = static_cast<float*>(output);
  if (input != output) std::copy_n(static_cast<const float*>(input), count, samples);
  Pedal& pedal = *static_cast<Pedal*>(user);
  const float knob = pedal.knob.load();
  pedal.switcher.process({&samples, 1}, count, {&knob, 1});
  return paContinue;
}

}  // namespace example
