#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <portaudio.h>

#include <ingot/audio/sample_queue.hpp>
#include <ingot/core/result.hpp>

/// PortAudio's callback, for mono floats. `queue` is an `ingot::SampleQueue`.
inline int record(const void* input, void* /*output*/, unsigned long count, const PaStreamCallbackTimeInfo* /*time*/,
                  PaStreamCallbackFlags /*flags*/, void* queue) {
  static_cast<ingot::SampleQueue*>(queue)->write({static_cast<const float*>(input), count});
  return paContinue;
}

/// The default audio input, in mono at its own rate.
class Microphone {
 public:
  Microphone() = default;
  Microphone(const Microphone&) = delete;
  Microphone& operator=(const Microphone&) = delete;
  /// Closes the device, so that no callback outlives the queue.
  ~Microphone() {
    if (initialized_ == paNoError) Pa_Terminate();
  }

  /// Returns the sample rate.
  ingot::Result<std::size_t> start() {
    INGOT_CHECK(check(initialized_, "start PortAudio"));
    const PaDeviceInfo* device = Pa_GetDeviceInfo(Pa_GetDefaultInputDevice());
    if (device == nullptr) return ingot::fail("there is no microphone: connect one, or pipe raw samples to '-'");
    INGOT_CHECK(check(Pa_OpenDefaultStream(&stream_, 1, 0, paFloat32, device->defaultSampleRate,
                                           paFramesPerBufferUnspecified, record, &queue_),
                      "open the microphone"));
    INGOT_CHECK(check(Pa_StartStream(stream_), "start the microphone"));
    return static_cast<std::size_t>(device->defaultSampleRate);
  }

  /// Waits for samples, and returns all that have been recorded since the last call.
  ingot::Result<std::span<const float>> next() {
    do {
      Pa_Sleep(20);
      if (const std::span<const float> samples = queue_.read(buffer_); !samples.empty()) return samples;
    } while (Pa_IsStreamActive(stream_) == 1);
    return ingot::fail("the microphone has stopped");
  }

  [[nodiscard]] std::size_t dropped() const { return queue_.dropped(); }

 private:
  static ingot::Result<> check(PaError status, std::string_view step) {
    if (status != paNoError) return ingot::fail("cannot ", step, ": ", Pa_GetErrorText(status));
    return {};
  }

  ingot::SampleQueue queue_{std::size_t{1} << 20U};  // 22 s at 48 kHz.
  std::vector<float> buffer_ = std::vector<float>(queue_.capacity());
  PaError initialized_ = Pa_Initialize();
  PaStream* stream_ = nullptr;
};
