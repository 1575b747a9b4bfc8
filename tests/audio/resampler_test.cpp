#include <array>
#include <limits>
#include <utility>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <soxr.h>

#include <ingot/audio/resampler.hpp>
#include <ingot/core/thread_pool.hpp>
#include <ingot/layers/stream.hpp>

#include "audio/signals.hpp"
#include "support/errors.hpp"
#include "support/targets.hpp"

namespace ingot::test {
namespace {

struct Rates {
  size_t from;
  size_t to;
};

std::vector<float> resampled(const std::vector<float>& samples, Rates rates, size_t longest_push = 5000,
                             Executor threads = {}) {
  const Resampler resampler = *Resampler::between(rates.from, rates.to);
  Stream stream(resampler, {.max_frames = longest_push, .executor = threads});
  return stream_through(stream, samples, longest_push);
}

std::vector<float> resampled_by_soxr(const std::vector<float>& samples, Rates rates) {
  std::vector<float> output(samples.size() * rates.to / rates.from + 10);
  const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
  size_t count = 0;
  REQUIRE(soxr_oneshot(static_cast<double>(rates.from), static_cast<double>(rates.to), 1, samples.data(),
                       samples.size(), nullptr, output.data(), output.size(), &count, nullptr, &quality,
                       nullptr) == nullptr);
  output.resize(count);
  return output;
}

/// A tone that fades in and out, and so has nothing far from its own frequency.
std::vector<float> burst(size_t rate, double hertz) {
  std::vector<float> samples = tone(rate / 4, hertz, static_cast<double>(rate), 1);
  const std::vector<float> fade = tone(rate / 4, 2, static_cast<double>(rate), 1);
  for (size_t i = 0; i < samples.size(); ++i) samples[i] *= std::pow(fade[i], 4.F);
  return samples;
}

auto some_rates() {
  return Catch::Generators::values<Rates>({{8000, 16000},
                                           {11025, 16000},
                                           {22050, 24000},
                                           {44100, 16000},
                                           {48000, 16000},
                                           {16000, 24000},
                                           {192000, 16000},
                                           {44101, 16000},
                                           {15999, 16000}});
}

}  // namespace

TEST_CASE("the resampler equals soxr, and the true signal, in the band that both pass") {
  const Rates rates = GENERATE(some_rates());
  const double share = GENERATE(0.03, 0.9);
  CAPTURE(rates.from, rates.to, share);
  const double hertz = share * static_cast<double>(std::min(rates.from, rates.to)) / 2;
  const std::vector<float> samples = burst(rates.from, hertz);
  const std::vector<float> reference = resampled_by_soxr(samples, rates);
  std::vector<float> truth = burst(rates.to, hertz);
  truth.resize(reference.size());
  for_each_target([&] {
    const std::vector<float> got = resampled(samples, rates);
    CHECK(Difference(got, truth).largest < 3e-6);
    // soxr's own response droops by up to 0.01 dB towards the band's edge.
    CHECK(Difference(got, reference).largest < (share < 0.5 ? 3e-6 : 1.2e-3));
  });
}

TEST_CASE("the resampler removes what the lower rate cannot hold by 120 dB") {
  const size_t from = GENERATE(22050, 44100, 44101, 48000);
  const double hertz = GENERATE(8020, 8100, 10000);
  const std::vector<float> got = resampled(burst(from, hertz), {from, 16000});
  CHECK(Difference(got, std::vector<float>(4000)).largest < 1e-6);
}

TEST_CASE("the resampler gives as many samples as soxr, whatever the pushes and threads") {
  const Rates rates = GENERATE(some_rates());
  ThreadPool pool(2);
  for (const size_t length : {1, 2, 7, 100, 4999}) {
    CAPTURE(rates.from, rates.to, length);
    const std::vector<float> samples = Random().values(length);
    const std::vector<float> whole = resampled(samples, rates, 5000, pool);
    CHECK(whole.size() == resampled_by_soxr(samples, rates).size());
    CHECK(whole == resampled(samples, rates, 3));
  }
  CHECK(resampled({}, rates).empty());
}

TEST_CASE("an output arrives when the input has run ahead by the reported delay") {
  const Rates rates = GENERATE(Rates{48000, 16000}, Rates{8000, 16000}, Rates{16000, 16000});
  const Resampler resampler = *Resampler::between(rates.from, rates.to);
  Stream stream(resampler);
  size_t ahead = 0;
  for (bool arrived = false; !arrived; ahead += arrived ? 0 : 1) {
    stream.push(std::array{1.F}, [&](Frames<1> /*output*/) { arrived = true; });
  }
  CHECK(resampler.delay().count() == static_cast<double>(ahead) / static_cast<double>(rates.from));
}

TEST_CASE("equal rates change only the samples that are not finite") {
  std::vector<float> samples = Random().values(100);
  std::vector<float> expected = samples;
  samples[50] = std::numeric_limits<float>::quiet_NaN();
  expected[50] = 0;
  CHECK(resampled(samples, {16000, 16000}, 7) == expected);
  CHECK(resampled(samples, {44100, 16000}) == resampled(expected, {44100, 16000}));
}

TEST_CASE("the resampler takes its extreme rates, and names a rate beyond them") {
  CHECK(resampled(std::vector<float>(7680), {max_sample_rate, min_sample_rate}).size() == 10);
  CHECK(resampled(std::vector<float>(10), {min_sample_rate, max_sample_rate}, 4).size() == 7680);
  CHECK(Resampler::between(0, 16000).error().message == "the sample rate is 0 Hz, and must be from 1000 to 768000");
  CHECK_FALSE(Resampler::between(16000, max_sample_rate + 1));
}

}  // namespace ingot::test
