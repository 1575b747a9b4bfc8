#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>

#include <ingot/audio/noise.hpp>
#include <ingot/kernels/activation.hpp>
#include <ingot/kernels/sinusoids.hpp>
#include <ingot/layers/context.hpp>
#include <ingot/weights/weights.hpp>

namespace ingot::inline INGOT_ABI {

struct HarmonicSourceConfig {
  size_t sample_rate = 24000;
  size_t hop = 480;  ///< Samples a frame.
  size_t harmonics = 9;
  float amplitude = 0.1F;
  float voiced_noise = 0.003F;  ///< A deviation; that of unvoiced frames is a third of `amplitude`.
  float voiced_above = 10;      ///< In hertz.
};

/// How the phase gets from one frame to the next.
enum class PhaseRule : std::uint8_t {
  per_sample,   ///< Summed sample by sample, from a random start for each overtone, as in Chatterbox.
  interpolated  ///< Summed frame by frame, and interpolated between their centres, as in CosyVoice2.
};

/// What is random in a `HarmonicSource`. The views are borrowed, and what they do not reach is drawn from the seed.
struct Randomness {
  std::uint64_t seed = 0;
  std::span<const float> phases{};  ///< Where each harmonic starts, in radians.
  MatrixView<const float> noise{};  ///< `[samples, harmonics]`, of deviation 1, from the start of the stream.
};

/// The excitation of a neural source-filter vocoder, from a pitch in hertz for each frame: harmonics where it is
/// voiced, plus noise, mixed by the layer `l_linear` and a tanh.
template <HarmonicSourceConfig Config>
class HarmonicSource {
  static_assert(Config.hop % 2 == 0, "a frame has two equal halves");
  static constexpr size_t half = Config.hop / 2;

 public:
  struct State {
    Randomness randomness{};
    size_t samples = 0;
    float pitch = 0;   ///< Of the newest frame.
    double phase = 0;  ///< Of the fundamental at its end, in turns.
  };

  /// The second half of a frame waits for the next pitch.
  static constexpr size_t lag(size_t held = 0) noexcept { return held * Config.hop + half; }

  template <class At>
  HarmonicSource(const Weights& weights, At place, PhaseRule rule)
      : mix_(weights.tensor<1, Config.harmonics>(inside<"l_linear.weight">(place))[0]),
        bias_(weights.tensor<1>(inside<"l_linear.bias">(place))[0]),
        rule_(rule) {
    for (const float weight : mix_) mix_norm_ = std::hypot(mix_norm_, weight);
  }

  Frames<1> operator()(Frames<1, const float> pitch, State& state, Context context) const noexcept {
    // A border lies before each frame and after the last. Half frames are counted from the one before border 0.
    const size_t count = pitch.extent(0);
    const size_t first = state.samples == 0 && !context.dry ? 1 : 0;
    const Range halves{first, std::max(first, 2 * count + (context.last ? 1 : 0))};
    const auto y = context.scratch<float, dynamic_extent, half>(halves.size());
    const auto scope = context.scope();
    const auto pitches = context.scratch<float, dynamic_extent>(count + 2);
    const auto phases = context.scratch<double, dynamic_extent>(count + 1);
    if (context.dry) return Frames<1>(y.data(), y.size());

    pitches[0] = state.pitch;
    copy(pitch, Frames<1>(&pitches[1], count));
    pitches[count + 1] = 0;
    phases[0] = state.phase;
    accumulate_phase(pitches.rows({1, count + 1}), double{Config.hop} / Config.sample_rate, phases);
    constexpr size_t cost_of_a_sample = 1024;
    context.parallel_for(halves.size(), half * cost_of_a_sample, [&](Range rows) {
      for (size_t row = rows.begin; row < rows.end; ++row) {
        const size_t border = (first + row) / 2;
        const bool after = (first + row) % 2 == 1;
        render(
            {state.samples + row * half, phases[border], pitches[border + (after ? 1 : 0)], pitches[border + 1], after},
            state.randomness, y[row]);
      }
    });
    state = context.last ? State{state.randomness}
                         : State{state.randomness, state.samples + y.size(), pitches[count], phases[count]};
    return Frames<1>(y.data(), y.size());
  }

  /// The weight of each harmonic.
  [[nodiscard]] View<const float, Config.harmonics> mix() const noexcept { return mix_; }

 private:
  /// Half a frame, which lies just before or after a border between frames.
  struct Half {
    size_t first_sample;
    double border_phase;
    float pitch;
    float pitch_after_border;
    bool after_border;
  };

  void render(const Half& part, const Randomness& randomness, View<float, half> y) const noexcept {
    const bool voiced = part.pitch > Config.voiced_above;
    const float deviation = voiced ? Config.voiced_noise : Config.amplitude / 3;
    for (size_t at = 0; at < half; ++at) y[at] = bias_ + deviation * mixed_noise(randomness, part.first_sample + at);
    if (voiced) {
      std::array<Sinusoid, Config.harmonics> harmonics;
      for (size_t index = 0; index < harmonics.size(); ++index) harmonics[index] = harmonic(part, randomness, index);
      add_sinusoids(harmonics, y);
    }
    activate(y.template reshape<1, half>(), {Activation::tanh}, y.template reshape<1, half>());
  }

  [[nodiscard]] Sinusoid harmonic(const Half& part, const Randomness& randomness, size_t index) const noexcept {
    const bool interpolated = rule_ == PhaseRule::interpolated;
    const auto multiple = static_cast<double>(index + 1);
    const double step =
        wrap_phase(multiple * (interpolated ? part.pitch_after_border : part.pitch) / Config.sample_rate);
    // Interpolation has nothing to start from before the centre of the first frame, and holds the phase there.
    const bool held = interpolated && part.first_sample == 0;
    const double lead = interpolated ? half + 0.5 : 1;
    const double steps = held ? Config.hop : lead - (part.after_border ? 0 : half);
    const double phase = multiple * part.border_phase + steps * step + start_phase(randomness, index);
    return {Config.amplitude * mix_[index], static_cast<float>(wrap_phase(phase)), held ? 0 : static_cast<float>(step)};
  }

  /// In turns.
  [[nodiscard]] double start_phase(const Randomness& randomness, size_t index) const noexcept {
    if (index < randomness.phases.size()) return randomness.phases[index] * std::numbers::inv_pi / 2;
    return index == 0 || rule_ == PhaseRule::interpolated ? 0 : uniform_at(~randomness.seed, index);
  }

  /// Each harmonic has noise of its own, but a mix of normal variables is normal, so one draw does for all.
  [[nodiscard]] float mixed_noise(const Randomness& randomness, size_t sample) const noexcept {
    if (sample >= randomness.noise.extent(0)) return mix_norm_ * normal_at(randomness.seed, sample);
    INGOT_ASSERT(randomness.noise.extent(1) == Config.harmonics, "the noise needs a column for each harmonic");
    float sum = 0;
    for (size_t index = 0; index < Config.harmonics; ++index) sum += mix_[index] * randomness.noise(sample, index);
    return sum;
  }

  View<const float, Config.harmonics> mix_;
  float mix_norm_ = 0;
  float bias_;
  PhaseRule rule_;
};

}  // namespace ingot::inline INGOT_ABI
