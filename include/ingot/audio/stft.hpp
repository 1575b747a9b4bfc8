#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include <ingot/audio/sample.hpp>
#include <ingot/kernels/fft.hpp>
#include <ingot/layers/context.hpp>
#include <ingot/simd/denormals.hpp>
#include <ingot/tensor/tensor.hpp>

namespace ingot::inline INGOT_ABI {

/// Frame `t` is the `window` samples from `t * hop - pad_before`, under a Hann window, with zeros up to `fft_size`.
/// The defaults are those of `torch.stft`.
struct StftConfig {
  size_t fft_size = 0;
  size_t hop = fft_size / 4;
  size_t window = fft_size;
  bool periodic = true;  ///< As in `torch.hann_window`.
  size_t pad_before = window / 2;
  size_t pad_after = window / 2;
  bool reflect = true;    ///< Pads with the mirrored signal, or else with zeros.
  float preemphasis = 0;  ///< This much of each sample is taken from the next, before padding.

  [[nodiscard]] constexpr size_t bins() const noexcept { return fft_size / 2 + 1; }

  /// The frames that so many samples complete, if they are the whole stream or else its start.
  [[nodiscard]] constexpr std::uint64_t frames(std::uint64_t samples, bool whole = true) const noexcept {
    const std::uint64_t padded = pad_before + samples + (whole ? pad_after : 0);
    const bool can_pad = samples > (reflect && !whole ? pad_before : 0);
    return can_pad && padded >= window ? (padded - window) / hop + 1 : 0;
  }
};

/// The short-time Fourier transform of a stream of samples. Those that are not finite count as zero.
template <StftConfig Config>
class Stft {
  static_assert(Config.fft_size % 2 == 0 && Config.hop >= 1 && Config.window >= 2 && Config.window <= Config.fft_size,
                "an STFT needs an even size, a hop, and a window no longer than its size");
  static_assert(Config.pad_before < Config.window && Config.pad_after < Config.window,
                "an STFT pads by less than its window");

 public:
  static constexpr size_t bins = Config.bins();

  struct State {
    Tensor<float, Config.window> history;  ///< The newest samples, after pre-emphasis.
    float previous = 0;
    std::uint64_t samples = 0;

    void reset() noexcept {
      previous = 0;
      samples = 0;
    }
  };

  Stft() {
    const FlushDenormals flush;
    fill_fft_roots(roots_);
    const double period = Config.periodic ? Config.window : Config.window - 1;
    for (size_t i = 0; i < Config.window; ++i) {
      window_[i] = static_cast<float>(0.5 - 0.5 * std::cos(2 * std::numbers::pi * static_cast<double>(i) / period));
    }
  }

  /// A frame has the real and the imaginary part of one bin after another.
  Frames<2 * bins> operator()(Frames<1, const float> x, State& state, Context context) const noexcept {
    return transform<2 * bins>(x, state, context, [](auto spectra, auto /*spare*/) { return spectra; });
  }

  /// Returns, as frames, the columns that `reduce(spectra, spare)` returns for each block of spectra, laid out as
  /// `real_fft` does. `spare` is memory for the result: `[Channels, columns]`.
  template <size_t Channels, class Reduce>
  Frames<Channels> transform(Frames<1, const float> x, State& state, Context context,
                             const Reduce& reduce) const noexcept {
    const std::uint64_t first = Config.frames(state.samples, false);
    const size_t count = context.dry ? divide_up(x.extent(0) + Config.pad_before + Config.pad_after + 1, Config.hop)
                                     : Config.frames(state.samples + x.extent(0), context.last) - first;
    const Frames<Channels> y = context.frames<Channels>(count);
    const auto scope = context.scope();
    const Recent recent = append(x, state, context);
    const size_t parts = context.parts(count / block * block * Config.fft_size * 64);
    const auto signals = context.rooms<float, std::max(Config.fft_size, Channels), block>(parts);
    const auto spectra = context.rooms<float, 2 * bins, block>(parts);
    context.parallel(parts, [&](size_t part) {
      const Range mine = Range{0, count}.part(part, parts, block);
      for (size_t at = mine.begin; at < mine.end; at += block) {
        const Range columns{0, std::min(block, mine.end - at)};
        for (size_t column = 0; column < columns.end; ++column) cut(recent, first + at + column, signals(part), column);
        fill(signals(part).rows({Config.window, Config.fft_size}), 0);
        const MatrixView<float> signal = signals(part).channels(columns);
        const MatrixView<float> spectrum = spectra(part).channels(columns);
        real_fft(signal.rows({0, Config.fft_size}), roots_, spectrum);
        const MatrixView<float> result = reduce(spectrum, signal.rows({0, Channels}));
        for (size_t column = 0; column < columns.end; ++column) {
          for (size_t channel = 0; channel < Channels; ++channel) y(at + column, channel) = result(channel, column);
        }
      }
    });
    return y;
  }

 private:
  /// The frames that are transformed together.
  static constexpr size_t block = 16;

  /// The newest samples of a stream that is `length` long so far.
  struct Recent {
    VectorView<const float> samples;
    std::int64_t length;

    [[nodiscard]] const float* find(std::int64_t index) const noexcept { return samples.end() - (length - index); }

    [[nodiscard]] float padded(std::int64_t index) const noexcept {
      if (index >= 0 && index < length) return *find(index);
      if (!Config.reflect) return 0;
      // A stream that is shorter than its padding is mirrored again and again.
      const std::int64_t period = std::max<std::int64_t>(2 * (length - 1), 1);
      const std::int64_t phase = std::abs(index) % period;
      return *find(std::min(phase, period - phase));
    }
  };

  static Recent append(Frames<1, const float> x, State& state, Context context) noexcept {
    const auto samples = context.scratch<float, dynamic_extent>(Config.window + x.extent(0));
    copy(state.history.view(), samples.rows({0, Config.window}));
    float previous = state.previous;
    for (size_t i = 0; i < x.extent(0); ++i) {
      const float sample = safe_sample(x(i, 0));
      samples[Config.window + i] = sample - Config.preemphasis * previous;
      previous = sample;
    }
    state.previous = previous;
    state.samples += x.extent(0);
    copy(samples.rows({x.extent(0), samples.size()}), state.history.view());
    return {samples, static_cast<std::int64_t>(state.samples)};
  }

  /// Puts one frame, under its window, into a column.
  void cut(const Recent& recent, std::uint64_t frame, Frames<block> signals, size_t column) const noexcept {
    const auto start = static_cast<std::int64_t>(frame * Config.hop - Config.pad_before);
    if (start >= 0 && start + std::int64_t{Config.window} <= recent.length) {
      const float* const samples = recent.find(start);
      for (size_t i = 0; i < Config.window; ++i) signals(i, column) = window_[i] * samples[i];
    } else {
      for (size_t i = 0; i < Config.window; ++i) {
        signals(i, column) = window_[i] * recent.padded(start + static_cast<std::int64_t>(i));
      }
    }
  }

  Tensor<float, Config.window> window_;
  Tensor<float, Config.fft_size, 2> roots_;
};

}  // namespace ingot::inline INGOT_ABI
