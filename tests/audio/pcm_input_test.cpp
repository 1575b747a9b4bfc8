#include <cstdint>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <ingot/audio/pcm_input.hpp>

#include "audio/signals.hpp"
#include "support/allocations.hpp"

namespace ingot::test {

TEST_CASE("interleaved integers, pushed in any pieces, equal their mean in floats") {
  const size_t channels = GENERATE(1, 2, 6);
  const size_t rate = GENERATE(16000, 44100);
  Random random;
  std::vector<std::int16_t> interleaved;
  std::vector<float> mono;
  for (size_t frame = 0; frame < 3000; ++frame) {
    double sum = 0;
    for (size_t channel = 0; channel < channels; ++channel) {
      sum += interleaved.emplace_back(static_cast<std::int16_t>(random.between(0, 65535)));
    }
    mono.push_back(static_cast<float>(sum / 32768 / static_cast<double>(channels)));
  }
  const Resampler resampler = *Resampler::between(rate, 16000);
  Stream direct(resampler);
  const std::vector<float> expected = stream_through(direct, mono, 5000);

  const Echo echo;
  Stream stream(echo);
  auto input = *pcm_input({rate, channels}, stream, 16000, 100);
  CHECK(input.delay() == resampler.delay());
  CHECK(stream_through(input, interleaved, 5) == expected);
  CHECK(stream_through(input, interleaved, 20000) == expected);
  input.push(std::span(interleaved).first(1001), [](Frames<1> /*echoed*/) {});
  input.reset();
  CHECK(stream_through(input, interleaved, 777) == expected);
}

TEST_CASE("a PCM input does not allocate") {
  const Echo echo;
  Stream stream(echo);
  auto input = *pcm_input({48000, 2}, stream, 16000);
  const std::vector<float> samples(96000);
  size_t count = 0;
  const auto receive = [&](Frames<1> echoed) { count += echoed.size(); };
  CHECK(allocations_in([&] {
          input.push(samples, receive);
          input.finish(receive);
        }) == 0);
  CHECK(count == 16000);
}

TEST_CASE("a PCM input names a format that it cannot take") {
  const Echo echo;
  Stream stream(echo);
  CHECK(pcm_input({16000, 0}, stream, 16000).error().message == "there are 0 channels, and must be from 1 to 1024");
  CHECK(pcm_input({16}, stream, 16000).error().message.starts_with("the sample rate is 16 Hz"));
}

}  // namespace ingot::test
