#pragma once

// `torch.stft` and `torch.istft` with a Hann window and centred frames, for the frames of some 16 samples that iSTFTNet
// vocoders have. At that size a convolution with the Fourier basis is faster than an FFT; `Stft` serves long frames.
// A frame is the real parts of bins 0 to `Size / 2`, then their imaginary parts.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include <ingot/layers/conv1d.hpp>
#include <ingot/layers/conv_transpose1d.hpp>

namespace ingot::inline INGOT_ABI {

namespace detail {

inline double turns_to_radians(size_t numerator, size_t denominator) noexcept {
  return 2 * std::numbers::pi * static_cast<double>(numerator) / static_cast<double>(denominator);
}

inline double periodic_hann(size_t index, size_t size) noexcept {
  return 0.5 - 0.5 * std::cos(turns_to_radians(index, size));
}

/// `[size + 2, size]`: windowed cosines, then negative sines, each element times `gain(bin, sample)`.
template <class Gain>
std::vector<float> fourier_basis(size_t size, const Gain& gain) {
  const size_t bins = size / 2 + 1;
  std::vector<float> basis(2 * bins * size);
  for (size_t bin = 0; bin < bins; ++bin) {
    for (size_t sample = 0; sample < size; ++sample) {
      const double angle = turns_to_radians(bin * sample, size);
      const double scale = periodic_hann(sample, size) * gain(bin, sample);
      basis[bin * size + sample] = static_cast<float>(scale * std::cos(angle));
      basis[(bins + bin) * size + sample] = static_cast<float>(-scale * std::sin(angle));
    }
  }
  return basis;
}

}  // namespace detail

/// L samples give `L / Hop + 1` frames; the signal is mirrored at its ends.
template <size_t Size, size_t Hop>
class ShortStft : public Conv1d<ConvConfig{.in = 1,
                                           .out = Size + 2,
                                           .kernel = Size,
                                           .stride = Hop,
                                           .padding = Size / 2,
                                           .padding_mode = Padding::reflect}> {
  static_assert(Size % 2 == 0, "a frame has an even number of samples");

 public:
  /// `weights` only keeps the basis.
  explicit ShortStft(const Weights& weights)
      : ShortStft::Conv1d(weights, weights.packed(detail::fourier_basis(Size, [](size_t, size_t) { return 1.0; }),
                                                  {Size + 2, 1, Size}, Precision::f32)) {}
};

/// F frames give `(F - 1) * Hop` samples.
template <size_t Size, size_t Hop>
class InverseShortStft {
  static_assert(Size % 2 == 0 && Hop <= Size / 2,
                "a frame has an even number of samples, and overlaps by half or more");
  using OverlapAdd =
      ConvTranspose1d<ConvConfig{.in = Size + 2, .out = 1, .kernel = Size, .stride = Hop, .padding = Size / 2}>;

 public:
  struct State {
    typename OverlapAdd::State overlap_add;
    size_t frames = 0;
    size_t samples = 0;

    void reset() noexcept {
      overlap_add.reset();
      frames = samples = 0;
    }
  };

  static constexpr size_t lag(size_t held = 0) noexcept { return OverlapAdd::lag(held); }

  /// `weights` only keeps the basis.
  explicit InverseShortStft(const Weights& weights)
      : overlap_add_(weights, detail::fourier_basis(Size, gain), nullptr) {}

  Frames<1> operator()(Frames<Size + 2, const float> x, State& state, Context context,
                       Prologue prologue = {}) const noexcept {
    const Frames<1> y = overlap_add_(x, state.overlap_add, context, prologue);
    if (context.dry) return y;
    state.frames += x.extent(0);
    // The basis is normalised for the middle of a signal. Fewer windows cover its ends.
    const size_t count = y.extent(0);
    const size_t head = std::min(count, Size - std::min(Size, state.samples));
    const size_t tail = context.last ? std::min(count - head, Size) : 0;
    for (const Range edge : {Range{0, head}, Range{count - tail, count}}) {
      for (size_t index = edge.begin; index < edge.end; ++index) {
        const size_t position = state.samples + index + Size / 2;
        y(index, 0) *= static_cast<float>(full_envelope(position) / envelope(position, state.frames));
      }
    }
    state.samples += count;
    if (context.last) state.frames = state.samples = 0;
    return y;
  }

 private:
  /// The sum of the squared windows that cover a position, which counts from the start of the first of `frames`.
  static double envelope(size_t position, size_t frames) noexcept {
    double sum = 0;
    for (size_t sample = position % Hop; sample < Size && sample <= position; sample += Hop) {
      if ((position - sample) / Hop < frames) sum += std::pow(detail::periodic_hann(sample, Size), 2);
    }
    return sum;
  }

  static double full_envelope(size_t position) noexcept { return envelope(position + Size * Hop, SIZE_MAX); }

  /// Every bin but the first and the last also stands for its mirror image.
  static double gain(size_t bin, size_t sample) noexcept {
    return (bin == 0 || bin == Size / 2 ? 1.0 : 2.0) / Size / full_envelope(sample);
  }

  OverlapAdd overlap_add_;
};

}  // namespace ingot::inline INGOT_ABI
