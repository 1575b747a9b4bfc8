#pragma once

#include <cmath>
#include <span>

#include <ingot/simd/math.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// `amplitude * sin(2π * (phase + step * n))` at sample n.
struct Sinusoid {
  float amplitude = 0;
  float phase = 0;
  float step = 0;
};

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/sinusoids-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Drops the whole turns of a phase.
inline double wrap_phase(double turns) noexcept { return turns - std::floor(turns); }

/// The running sum of `frequencies` times `seconds` each, in turns: `phases[i]` is the phase before frame i, from the
/// given `phases[0]` up to the end of the last frame. It is kept wrapped and in double; a float drifts within seconds.
///
///     accumulate_phase(pitch, 0.02, phases);  // phases has one element more than pitch.
inline void accumulate_phase(VectorView<const float> frequencies, double seconds, VectorView<double> phases) noexcept {
  INGOT_ASSERT(phases.size() == frequencies.size() + 1, "accumulate_phase needs one phase more than frequencies");
  for (size_t i = 0; i < frequencies.size(); ++i) phases[i + 1] = wrap_phase(phases[i] + frequencies[i] * seconds);
}

/// Adds sinusoids to a short run of samples. A phase is off by 1e-7 of the turns that it makes within the run.
///
///     add_sinusoids(std::array{Sinusoid{.amplitude = 0.1F, .step = 440.F / 24000}}, frame);
inline void add_sinusoids(std::span<const Sinusoid> sinusoids, VectorView<float> y) noexcept {
  INGOT_DISPATCH(add_sinusoids(sinusoids, y));
}

}  // namespace ingot::inline INGOT_ABI
