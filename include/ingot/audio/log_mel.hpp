#pragma once

#include <array>
#include <cmath>

#include <ingot/audio/mel_filters.hpp>
#include <ingot/audio/stft.hpp>
#include <ingot/kernels/log_bands.hpp>

namespace ingot::inline INGOT_ABI {

struct MelConfig {
  size_t sample_rate = 0;
  StftConfig stft{};
  size_t bands = 0;
  size_t lowest_hertz = 0;
  size_t highest_hertz = sample_rate / 2;
  LogScale scale{.floor = 1e-10F};
};

/// NeMo's front end, which FastConformer has. N samples give `N / 160` frames.
constexpr MelConfig nemo_mel(size_t bands) noexcept {
  return {.sample_rate = 16000,
          .stft = {.fft_size = 512,
                   .hop = 160,
                   .window = 400,
                   .periodic = false,
                   .pad_after = 40,
                   .reflect = false,
                   .preemphasis = 0.97F},
          .bands = bands,
          .scale = {.offset = 0x1p-24F}};
}

/// The front end of HiFT in Chatterbox and CosyVoice2. N samples give `N / 480` frames.
inline constexpr MelConfig hift_mel{.sample_rate = 24000,
                                    .stft = {.fft_size = 1920, .hop = 480, .pad_before = 720, .pad_after = 720},
                                    .bands = 80,
                                    .highest_hertz = 8000,
                                    .scale = {.spectrum = Spectrum::magnitude, .power_offset = 1e-9F, .floor = 1e-5F}};

/// Turns a stream of samples into frames of log-mel levels. It is a layer without weights, and a model on its own:
///
///     const LogMel<nemo_mel(128)> front_end;
///     Stream stream(front_end);
///     stream.push(samples, [](Frames<128> mel) { ... });
template <MelConfig Config>
class LogMel {
  static_assert(Config.bands > 0 && Config.lowest_hertz < Config.highest_hertz, "a mel needs bands, and a range");
  static_assert(Config.scale.offset > 0 || Config.scale.floor > 0, "silence needs an offset or a floor");

 public:
  using State = typename Stft<Config.stft>::State;
  static constexpr size_t sample_rate = Config.sample_rate;

  Frames<Config.bands> operator()(Frames<1, const float> x, State& state, Context context) const noexcept {
    return stft_.template transform<Config.bands>(x, state, context, [&](auto spectra, auto levels) {
      log_bands(spectra, filters_.bands, filters_.weights, Config.scale, levels);
      return levels;
    });
  }

 private:
  Stft<Config.stft> stft_;
  MelFilters filters_{Config.bands, Config.stft.fft_size, Config.sample_rate, Config.lowest_hertz,
                      Config.highest_hertz};
};

/// Gives each band of an utterance a mean of 0 and a deviation of 1, as offline recognisers expect; one frame gives 0.
template <size_t Time, size_t Bands>
  requires(Bands != dynamic_extent)
void normalize_bands(View<float, Time, Bands> mel) noexcept {
  const size_t count = mel.extent(0);
  const auto for_each_level = [&](const auto& visit) {
    for (size_t frame = 0; frame < count; ++frame) {
      float* const levels = mel[frame].data();
      for (size_t band = 0; band < Bands; ++band) visit(levels[band], band);
    }
  };
  std::array<double, Bands> means{};
  for_each_level([&](float level, size_t band) { means[band] += level; });
  for (double& mean : means) mean /= static_cast<double>(std::max<size_t>(count, 1));
  std::array<double, Bands> gains{};
  for_each_level([&](float level, size_t band) { gains[band] += (level - means[band]) * (level - means[band]); });
  for (double& gain : gains) gain = 1 / (std::sqrt(gain / static_cast<double>(std::max<size_t>(count, 2) - 1)) + 1e-5);
  for_each_level([&](float& level, size_t band) { level = static_cast<float>((level - means[band]) * gains[band]); });
}

}  // namespace ingot::inline INGOT_ABI
