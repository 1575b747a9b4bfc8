#include "support/conv1d.hpp"

#include <array>
#include <cmath>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/conv1d.hpp>
#include <ingot/kernels/pad.hpp>
#include <ingot/kernels/spectral_conv1d.hpp>

#include "support/trials.hpp"

namespace ingot::test {
namespace {

template <size_t Size>
void check_spectral_conv1d(Trial& trial) {
  const ConvConfig config{.in = 16 * trial.between(1, 3),
                          .out = 16 * trial.between(1, 3),
                          .kernel = Size == SpectralFormat::winograd_size ? 3 : trial.between(1, Size - 1),
                          .dilation = trial.between(1, 5)};
  const SpectralFormat format{Size, config.in, config.out, config.kernel, config.dilation};
  const size_t rows = trial.between(1, 130);
  CAPTURE(Size, config.kernel, config.dilation, rows);
  const std::vector<float> weights = trial.values(config.out * config.in * config.kernel);
  const std::vector<float> bias = trial.values(config.out);
  const PackedMatrix packed = trial.packed(weights, {config.out, config.in, config.kernel}, Precision::f32, bias);
  const SpectralWeights spectral = transform_weights<Size>(packed, format, trial.vector(format.weight_count()).flat());

  const MatrixView<float> x = trial.matrix(format.input_rows(rows), config.in);
  fill(x.rows({rows + config.reach(), x.extent(0)}), 0);
  const MatrixView<float> y = trial.matrix(rows, config.out);
  const bool accumulate = trial.either();
  std::vector<float> want = reference_conv1d(elements(x.rows({0, rows + config.reach()})), config, weights, bias);
  for (size_t at = 0; at < want.size() && accumulate; ++at) want[at] += y(at / config.out, at % config.out);

  const VectorView<float> scratch = trial.zeros(format.scratch_size(rows));
  fill(scratch, std::nanf(""));
  for (const Range outputs : {Range{0, 16}, Range{16, config.out}}) {
    spectral_conv1d<Size>(x, spectral, outputs, accumulate, y.channels(outputs), scratch.flat());
  }
  REQUIRE(Difference(elements(y), want).relative < 1e-6);
}

}  // namespace

TEST_CASE("conv1d equals a plain loop at any stride and dilation") {
  for_each_trial(60, [](Trial& trial) {
    const ConvConfig config{.in = trial.between(1, 20),
                            .out = trial.between(1, 50),
                            .kernel = trial.between(1, 12),
                            .stride = trial.between(1, 13),
                            .dilation = trial.between(1, 3)};
    const Taps taps{config.kernel, config.stride, config.dilation};
    const std::vector<float> weights = trial.values(config.out * config.in * config.kernel);
    const std::vector<float> bias = trial.values(config.out);
    const MatrixView<float> y = trial.matrix(trial.between(1, 20), config.out);
    const MatrixView<float> x = trial.matrix(taps.rows_for(y.extent(0)), config.in);
    conv1d(x, trial.packed(weights, {config.out, config.in, config.kernel}, Precision::f32, bias), taps, {}, y);
    REQUIRE(Difference(elements(y), reference_conv1d(elements(x), config, weights, bias)).relative < 1e-6);
  });
}

TEST_CASE("spectral_conv1d equals a plain loop to 120 dB, with a partial last tile too") {
  for_each_trial(12, check_spectral_conv1d<8>);
  for_each_trial(12, check_spectral_conv1d<16>);
  for_each_trial(12, check_spectral_conv1d<32>);
}

TEST_CASE("pad equals a plain loop") {
  for_each_trial(30, [](Trial& trial) {
    const Padding padding = std::array{Padding::zeros, Padding::reflect, Padding::replicate}[trial.number % 3];
    const MatrixView<float> x = trial.matrix(trial.between(1, 9), trial.number);
    const size_t before = trial.between(0, x.extent(0) - 1);
    const size_t after = trial.between(0, x.extent(0) - 1);
    const MatrixView<float> y = trial.matrix(before + x.extent(0) + after, trial.number);
    pad(x, before, padding, y);
    REQUIRE(elements(y) == reference_pad(elements(x), trial.number, before, after, padding));
  });
}

TEST_CASE("pad has PyTorch's modes") {
  const auto padded = [](std::vector<float> x, Padding padding) {
    std::vector<float> y(x.size() + 3, -1);
    pad(Frames<1>(x.data(), x.size()), 2, padding, Frames<1>(y.data(), y.size()));
    return y;
  };
  CHECK(padded({1, 2, 3}, Padding::zeros) == std::vector<float>{0, 0, 1, 2, 3, 0});
  CHECK(padded({1, 2, 3}, Padding::reflect) == std::vector<float>{3, 2, 1, 2, 3, 2});
  CHECK(padded({1, 2, 3}, Padding::replicate) == std::vector<float>{1, 1, 1, 2, 3, 3});
  CHECK(padded({7}, Padding::reflect) == std::vector<float>{7, 7, 7, 7});
  CHECK(padded({}, Padding::reflect) == std::vector<float>{0, 0, 0});
}

}  // namespace ingot::test
