#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include <ingot/audio/resampler.hpp>
#include <ingot/layers/stream.hpp>
#include <ingot/simd/denormals.hpp>

namespace ingot::inline INGOT_ABI {

struct PcmFormat {
  size_t sample_rate = 0;
  size_t channels = 1;  ///< Interleaved.
};

/// Feeds a stream of one channel with audio of any rate and any number of channels, which it averages. It takes all
/// its memory when it is made. The stream must outlive it; `Consumer` needs only `push`, `finish` and `reset`.
///
///     INGOT_TRY(auto input, pcm_input({.sample_rate = 48000, .channels = 2}, stream, 16000));
///     input.push(samples, receive);  // Floats, or 16-bit integers.
///     input.finish(receive);
template <class Consumer>
class PcmInput {
 public:
  static constexpr size_t max_channels = 1024;

  /// The stream gets pushes of at most `max_push` samples, and long ones let a model use its weights on many frames.
  static Result<PcmInput> open(PcmFormat format, Consumer& stream, size_t stream_rate, size_t max_push) {
    if (format.channels == 0 || format.channels > max_channels) {
      return fail("there are ", format.channels, " channels, and must be from 1 to ", max_channels);
    }
    INGOT_TRY(Resampler resampler, Resampler::between(format.sample_rate, stream_rate));
    return PcmInput(format.channels, std::move(resampler), stream, std::max<size_t>(max_push, 1));
  }

  /// Samples from -1 to 1. A push may end between two channels.
  template <class Receiver>
  void push(std::span<const float> samples, Receiver&& receive) {
    mix(samples, 1, receive);
  }
  template <class Receiver>
  void push(std::span<const std::int16_t> samples, Receiver&& receive) {
    mix(samples, 0x1p-15F, receive);
  }

  /// Finishes the stream, too.
  template <class Receiver>
  void finish(Receiver&& receive) {
    resampling_.finish([&](Frames<1> resampled) { collect(resampled.flat(), receive); });
    forward(receive);
    stream_->finish(receive);
    mixing_ = {};
  }

  /// Resets the stream, too.
  void reset() noexcept {
    resampling_.reset();
    stream_->reset();
    mixing_ = {};
  }

  /// What resampling adds to the stream's latency.
  [[nodiscard]] std::chrono::duration<double> delay() const noexcept { return resampler_->delay(); }

 private:
  static constexpr size_t block = 8192;  ///< Many periods of a usual ratio of rates, which share their filters.

  /// The channels of one frame, so far.
  struct Mixing {
    double sum = 0;
    size_t count = 0;
  };

  PcmInput(size_t channels, Resampler resampler, Consumer& stream, size_t max_push)
      : channels_(channels),
        resampler_(std::make_unique<const Resampler>(std::move(resampler))),
        resampling_(*resampler_, {.max_frames = block}),
        ready_(max_push),
        stream_(&stream) {}

  template <class Sample, class Receiver>
  void mix(std::span<const Sample> samples, float unit, Receiver& receive) {
    while (!samples.empty()) {
      resampling_.push(mix_block(samples, unit), [&](Frames<1> resampled) { collect(resampled.flat(), receive); });
    }
    forward(receive);
  }

  /// Takes the samples of up to a block of frames from the front.
  template <class Sample>
  std::span<const float> mix_block(std::span<const Sample>& samples, float unit) noexcept {
    const FlushDenormals flush;
    const double gain = unit / static_cast<double>(channels_);
    float* const mono = mono_.data();
    size_t count = 0;
    for (; !samples.empty() && count < block; samples = samples.subspan(1)) {
      mixing_.sum += safe_sample(samples.front());
      if (++mixing_.count == channels_) mono[count++] = static_cast<float>(std::exchange(mixing_, {}).sum * gain);
    }
    return {mono, count};
  }

  template <class Receiver>
  void collect(std::span<const float> samples, Receiver& receive) {
    while (!samples.empty()) {
      const size_t count = std::min(samples.size(), ready_.size() - ready_count_);
      std::copy_n(samples.begin(), count, ready_.data() + ready_count_);
      samples = samples.subspan(count);
      ready_count_ += count;
      if (ready_count_ == ready_.size()) forward(receive);
    }
  }

  template <class Receiver>
  void forward(Receiver& receive) {
    if (ready_count_ != 0)
      stream_->push(std::span<const float>(ready_.data(), std::exchange(ready_count_, 0)), receive);
  }

  size_t channels_;
  Mixing mixing_;
  Tensor<float, block> mono_;
  std::unique_ptr<const Resampler> resampler_;  // On the heap, so that `resampling_` still finds it after a move.
  Stream<Resampler> resampling_;
  Tensor<float, dynamic_extent> ready_;
  size_t ready_count_ = 0;
  Consumer* stream_;
};

/// A `PcmInput` in front of a stream that takes `stream_rate` samples a second.
template <class Consumer>
Result<PcmInput<Consumer>> pcm_input(PcmFormat format, Consumer& stream, size_t stream_rate,
                                     size_t max_push = size_t{1} << 17U) {
  return PcmInput<Consumer>::open(format, stream, stream_rate, max_push);
}

}  // namespace ingot::inline INGOT_ABI
