#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>

#include <ingot/audio/sample.hpp>
#include <ingot/core/result.hpp>
#include <ingot/kernels/polyphase.hpp>
#include <ingot/layers/context.hpp>
#include <ingot/simd/denormals.hpp>
#include <ingot/tensor/tensor.hpp>

namespace ingot::inline INGOT_ABI {

inline constexpr size_t min_sample_rate = 1000;
inline constexpr size_t max_sample_rate = 768000;

namespace detail {

/// A Kaiser-windowed sinc with the bands of soxr's high quality: flat up to 91.3% of the Nyquist frequency, and 120 dB
/// down from there on.
struct LowPass {
  static constexpr size_t reach = 96;  ///< Samples on either side.

  static double at(double time) noexcept {
    constexpr double cutoff = (0.913 + 1) / 2;
    constexpr double beta = 12.8;
    const double share = time / reach;
    if (std::abs(share) >= 1) return 0;
    const double sinc = time == 0 ? cutoff : std::sin(std::numbers::pi * cutoff * time) / (std::numbers::pi * time);
    return sinc * bessel_i0(beta * std::sqrt(1 - share * share)) / bessel_i0(beta);
  }

  /// By its series, since libc++ has no `std::cyl_bessel_i`.
  static constexpr double bessel_i0(double x) noexcept {
    double sum = 1;
    double term = 1;
    for (int k = 1; term > sum * 1e-12; ++k) {
      term *= x * x / (4 * k * k);
      sum += term;
    }
    return sum;
  }
};

}  // namespace detail

/// Changes the sample rate of a stream. Output `i` is the signal at the time `i / to`: the filter's delay makes it
/// arrive later, but does not shift it. N samples give `N * to / from`, rounded. Samples that are not finite count as
/// 0.
///
///     INGOT_TRY(const Resampler resampler, Resampler::between(44100, 16000));
///     Stream stream(resampler);
///     stream.push(samples, [](Frames<1> resampled) { ... });
class Resampler {
 public:
  struct State {
    State(const Resampler& resampler, const auto& /*options*/) : State(resampler) {}
    explicit State(const Resampler& resampler) : history(resampler.taps()), next(resampler.first_time()) {}

    Tensor<float, dynamic_extent> history;  ///< The newest samples.
    std::uint64_t next;                     ///< Where the next output's filter starts, from the start of `history`.
  };

  /// Takes rates in hertz. Equal ones leave the samples as they are, without delay.
  static Result<Resampler> between(size_t from, size_t to) {
    for (const size_t rate : {from, to}) {
      if (rate < min_sample_rate || rate > max_sample_rate) {
        return fail("the sample rate is ", rate, " Hz, and must be from ", min_sample_rate, " to ", max_sample_rate);
      }
    }
    const FlushDenormals flush;
    return Resampler(from, to);
  }

  /// How far the input must run ahead of an output.
  [[nodiscard]] std::chrono::duration<double> delay() const noexcept {
    return std::chrono::duration<double>(static_cast<double>(lookahead_) / static_cast<double>(from_));
  }

  Frames<1> operator()(Frames<1, const float> x, State& state, Context context) const noexcept {
    const size_t real = taps() + x.extent(0);
    const size_t total = real + (context.last ? lookahead_ : 0);
    // No filter may pass the last sample. At the end, half of an output's period must also lie within the input.
    const std::uint64_t end = (total - taps() + 1) * denominator_;
    const std::uint64_t first = context.dry ? 0 : state.next + (context.last ? (step_ - 1) / 2 : 0);
    const Frames<1> y = context.frames<1>(first < end ? divide_up(end - first, step_) : 0);

    const auto scope = context.scope();
    const auto samples = context.scratch<float, dynamic_extent>(total + margin_);
    copy(state.history.view(), samples.rows({0, taps()}));
    for (size_t i = 0; i < x.extent(0); ++i) samples[taps() + i] = safe_sample(x(i, 0));
    fill(samples.rows({real, samples.size()}), 0);
    context.parallel_for(y.size(), taps(), [&](Range mine) {
      polyphase(samples, filters_, {state.next + mine.begin * step_, step_, denominator_},
                y.rows(mine).reshape<dynamic_extent>());
    });
    copy(samples.rows({x.extent(0), real}), state.history.view());
    state.next += y.size() * step_ - x.extent(0) * denominator_;
    return y;
  }

 private:
  Resampler(size_t from, size_t to)
      : from_(from),
        step_(from / std::gcd(from, to)),
        denominator_(to / std::gcd(from, to)),
        lookahead_(from == to ? 0 : divide_up(detail::LowPass::reach * from, std::min(from, to))),
        margin_(SampleTimes{0, step_, denominator_}.margin()) {
    // Usual rates have a filter for each fraction that occurs; others interpolate between enough of them.
    constexpr size_t most_phases_per_slow_sample = 1024;
    const size_t phases = std::min(denominator_, divide_up(most_phases_per_slow_sample * std::min(from, to), from));
    const double bandwidth = static_cast<double>(std::min(from, to)) / static_cast<double>(from);
    filters_ = Tensor<float, dynamic_extent, dynamic_extent>(phases + 1, taps() + 2 * margin_);
    for (size_t phase = 0; phase <= phases; ++phase) {
      const double centre = static_cast<double>(lookahead_) + static_cast<double>(phase) / static_cast<double>(phases);
      for (size_t tap = 0; tap < taps(); ++tap) {
        const double time = (static_cast<double>(tap) - centre) * bandwidth;
        filters_(phase, margin_ + tap) = from == to ? 1 : static_cast<float>(bandwidth * detail::LowPass::at(time));
      }
    }
  }

  [[nodiscard]] size_t taps() const noexcept { return 2 * lookahead_ + 1; }
  [[nodiscard]] std::uint64_t first_time() const noexcept { return (taps() - lookahead_) * denominator_; }

  size_t from_;
  size_t step_;  ///< Outputs lie `step_ / denominator_` samples apart.
  size_t denominator_;
  size_t lookahead_;
  size_t margin_;
  Tensor<float, dynamic_extent, dynamic_extent> filters_;
};

}  // namespace ingot::inline INGOT_ABI
