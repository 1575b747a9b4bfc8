#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <span>
#include <utility>

#include <ingot/audio/harmonic_source.hpp>
#include <ingot/audio/short_stft.hpp>
#include <ingot/kernels/polar.hpp>
#include <ingot/layers/pieces.hpp>
#include <ingot/layers/stream.hpp>
#include <ingot/models/hift_pitch.hpp>
#include <ingot/models/hift_stage.hpp>
#include <ingot/weights/load.hpp>

namespace ingot::inline INGOT_ABI {

namespace hift {

/// The options of a `Stream`. Views are borrowed, and count from the start of each utterance.
struct Options {
  size_t max_frames = 192;  ///< A longer push is split.
  Executor executor{};
  std::uint64_t seed = 0;           ///< Of the source's noise and phases.
  std::span<const float> phases{};  ///< Or your own; see `Randomness`.
  MatrixView<const float> noise{};
  std::span<const float> source{};  ///< Samples that replace the harmonic source, as far as they reach.
  std::optional<bool> fade_in{};    ///< By default as the checkpoint's makers do; see `Variant`.
};

/// Chatterbox's gain at a sample of the first two frames.
inline float fade_in_gain(size_t sample) noexcept {
  if (sample < samples_per_frame) return 0;
  const double progress = static_cast<double>(sample - samples_per_frame) / (samples_per_frame - 1);
  return static_cast<float>(0.5 - 0.5 * std::cos(std::numbers::pi * progress));
}

}  // namespace hift

/// The HiFT vocoder: 480 samples at 24 kHz for each frame of a log-mel spectrogram. Its widths come from the table.
///
///     Stream stream(model, {.seed = 7});
///     stream.push(mel, [](VectorView<float> samples) { ... });
///     stream.finish([](VectorView<float> samples) { ... });
template <const WeightTable& Table>
class Hift {
  static constexpr hift::Config config = hift::config_of(Table);

 public:
  static constexpr size_t mel_bands = config.mel_bands;
  static constexpr size_t sample_rate = hift::sample_rate;
  static constexpr size_t samples_per_frame = hift::samples_per_frame;

  using Options = hift::Options;
  using Pitch = hift::PitchPredictor<mel_bands, config.pitch_channels>;
  using Source = HarmonicSource<HarmonicSourceConfig{sample_rate, samples_per_frame, hift::harmonics}>;

 private:
  using Analysis = ShortStft<hift::fft_size, hift::hop>;
  using Input =
      Conv1d<ConvConfig{.in = mel_bands, .out = config.channels, .kernel = 7, .padding = 3, .transform_size = 0}>;
  static constexpr size_t spectrum_lag = Analysis::lag(Source::lag(Pitch::lag));
  using First = hift::Stage<0, config.channels, Input::lag(), spectrum_lag>;
  using Second = hift::Stage<1, First::out, First::lag, spectrum_lag>;
  using Third = hift::Stage<2, Second::out, Second::lag, spectrum_lag>;
  using Output = Conv1d<ConvConfig{.in = Third::out, .out = hift::spectrum_channels, .kernel = 7, .padding = 3}>;
  using Synthesis = InverseShortStft<hift::fft_size, hift::hop>;

 public:
  /// The samples by which a stream's audio trails its mel.
  static constexpr size_t lag = Synthesis::lag(Output::lag(Third::lag));

  struct State {
    State(const Hift& model, const Options& options)
        : source{{options.seed, options.phases, options.noise}},
          own_source(options.source),
          fade_in(options.fade_in.value_or(model.variant_.fade_in)) {}

    typename Pitch::State pitch;
    typename Source::State source;
    typename Analysis::State analysis;
    typename Input::State input;
    typename First::State first;
    typename Second::State second;
    typename Third::State third;
    typename Output::State output;
    typename Synthesis::State synthesis;
    std::span<const float> own_source;
    bool fade_in;

    void reset() noexcept {
      detail::reset_each(pitch, analysis, input, first, second, third, output, synthesis);
      source = {source.randomness};
    }
  };

  explicit Hift(Weights weights) : weights_(std::move(weights)) {}

  /// The samples that these frames complete.
  VectorView<float> operator()(Frames<mel_bands, const float> mel, State& state, Context context) const noexcept {
    const size_t count = mel.extent(0);
    const auto audio = context.scratch<float, dynamic_extent>(count * samples_per_frame + (context.last ? lag : 0));
    size_t done = 0;
    const auto append = [&](VectorView<float> samples) {
      if (!context.dry) copy(samples, audio.rows({done, done + samples.size()}));
      done += samples.size();
    };
    if (count != 0) vocode(mel, state, {context.arena, context.executor, false, context.dry}, append);
    if (context.last) vocode({}, state, context, append);
    return context.dry ? audio : audio.rows({0, done});
  }

  /// For `Stream::open`.
  static Result<> check(const Options& options) {
    if (options.noise.extent(0) == 0 || options.noise.extent(1) == hift::harmonics) return {};
    return fail("the noise has ", options.noise.extent(1), " columns, but the source has ", hift::harmonics,
                " harmonics");
  }

  /// The first two steps, each of which is a streaming layer of its own.
  [[nodiscard]] const Pitch& pitch() const noexcept { return pitch_; }
  [[nodiscard]] const Source& source() const noexcept { return source_; }

  /// Reads the mapped weights in now, so that no call waits for a page of them.
  void prefault() const noexcept { weights_.prefault(); }

  [[nodiscard]] const hift::Variant& variant() const noexcept { return variant_; }

 private:
  /// Each stage takes the frames in pieces: the first has large weights, whose fetching takes many frames to repay, and
  /// the last has large activations.
  static constexpr std::array<size_t, 3> piece_frames{96, 48, 24};

  void vocode(Frames<mel_bands, const float> mel, State& state, Context context, const auto& emit) const noexcept {
    constexpr size_t spectrum_rate = samples_per_frame / hift::hop;
    for_each_piece(mel.extent(0), piece_frames[0], context, [&](Piece outer) {
      const auto spectrum = analysis_(excite(outer.of(mel), state, context), state.analysis, context);
      const auto x1 = first_(input_(outer.of(mel), state.input, context), spectrum, state.first, context);
      for_each_piece(outer.size(), piece_frames[1], context, [&](Piece middle) {
        const auto less = middle.of(spectrum, spectrum_rate);
        const auto x2 = second_(middle.of(x1, First::rate), less, state.second, context);
        for_each_piece(middle.size(), piece_frames[2], context, [&](Piece inner) {
          const auto x3 = third_(inner.of(x2, Second::rate), inner.of(less, spectrum_rate), state.third, context);
          emit(synthesize(output_(x3, state.output, context, LeakyRelu{0.01F}), state, context));
        });
      });
    });
  }

  Frames<1> excite(Frames<mel_bands, const float> mel, State& state, Context context) const noexcept {
    const auto own = state.own_source.subspan(std::min(state.own_source.size(), state.source.samples));
    const Frames<1> source = source_(pitch_(mel, state.pitch, context), state.source, context);
    std::copy_n(own.begin(), std::min(own.size(), source.size()), source.data());
    return source;
  }

  VectorView<float> synthesize(Frames<hift::spectrum_channels> x, State& state, Context context) const noexcept {
    constexpr float largest_magnitude = 100;
    constexpr float largest_sample = 0.99F;
    const auto to_complex = [](MatrixView<const float> from, MatrixView<float> to) {
      log_polar_to_complex(from, largest_magnitude, to);
    };
    const size_t first = state.synthesis.samples;
    const auto audio = synthesis_(x, state.synthesis, context, to_complex).template reshape<dynamic_extent>();
    for (float& sample : audio) sample = std::clamp(sample, -largest_sample, largest_sample);
    const size_t fade_end = state.fade_in ? std::min(2 * samples_per_frame, first + audio.size()) : 0;
    for (size_t sample = first; sample < fade_end; ++sample) audio[sample - first] *= hift::fade_in_gain(sample);
    return audio;
  }

  Weights weights_;
  hift::Variant variant_{weights_.setting("interpolated_phase", 0) != 0, weights_.setting("fade_in", 0) != 0};
  Pitch pitch_{weights_, at<Table, "f0_predictor">};
  Source source_{weights_, at<Table, "m_source">,
                 variant_.interpolated_phase ? PhaseRule::interpolated : PhaseRule::per_sample};
  Analysis analysis_{weights_};
  Input input_{weights_, at<Table, "conv_pre">};
  First first_{weights_, at<Table>};
  Second second_{weights_, at<Table>};
  Third third_{weights_, at<Table>};
  Output output_{weights_, at<Table, "conv_post">};
  Synthesis synthesis_{weights_};
};

}  // namespace ingot::inline INGOT_ABI
