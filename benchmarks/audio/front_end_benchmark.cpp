#include <vector>

#include <benchmark/benchmark.h>

#include <ingot/audio/log_mel.hpp>
#include <ingot/audio/resampler.hpp>
#include <ingot/layers/stream.hpp>

#include "rate.hpp"
#include "support/random.hpp"

namespace ingot::test {
namespace {

/// One iteration is a second of audio.
template <class Model>
void measure_stream(benchmark::State& state, const Model& model, size_t sample_rate) {
  Stream stream(model, {.max_frames = sample_rate});
  const std::vector<float> samples = Random().values(sample_rate);
  measure(state, "samples", sample_rate,
          [&] { stream.push(samples, [](auto frames) { benchmark::DoNotOptimize(frames); }); });
}

template <MelConfig Config>
void log_mel(benchmark::State& state) {
  measure_stream(state, LogMel<Config>(), Config.sample_rate);
}
BENCHMARK(log_mel<nemo_mel(128)>);
BENCHMARK(log_mel<hift_mel>);

void resample_to_16_kilohertz(benchmark::State& state) {
  const auto from = static_cast<size_t>(state.range(0));
  measure_stream(state, *Resampler::between(from, 16000), from);
}
BENCHMARK(resample_to_16_kilohertz)->Arg(8000)->Arg(44100)->Arg(44101)->Arg(48000);

void real_fft_of_16_columns(benchmark::State& state) {
  const auto size = static_cast<size_t>(state.range(0));
  Tensor<float, dynamic_extent, 2> roots(size);
  fill_fft_roots(roots);
  Tensor<float, dynamic_extent, 16> signals(size);  // Zeros, since each call overwrites them.
  Tensor<float, dynamic_extent, 16> spectra(size + 2);
  measure(state, "transforms", 16, [&] { real_fft(signals, roots, spectra); });
}
BENCHMARK(real_fft_of_16_columns)->Arg(512)->Arg(1920);

}  // namespace
}  // namespace ingot::test
