#include "support/conv1d.hpp"

#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/conv1d.hpp>
#include <ingot/kernels/pad.hpp>
#include <ingot/kernels/spectral_conv1d.hpp>

#include "support/errors.hpp"
#include "support/guarded.hpp"
#include "support/targets.hpp"
#include "support/weights.hpp"

namespace ingot::test {
namespace {

template <size_t Size>
void check_spectral_conv1d(Random& random) {
  const ConvConfig config{.in = 16 * random.between(1, 3),
                          .out = 16 * random.between(1, 3),
                          .kernel = Size == SpectralFormat::winograd_size ? 3 : random.between(1, Size - 1),
                          .dilation = random.between(1, 5)};
  const SpectralFormat format{Size, config.in, config.out, config.kernel, config.dilation};
  const size_t rows = random.between(1, 130);
  CAPTURE(Size, config.kernel, config.dilation, rows);
  const std::vector<float> weights = random.values(config.out * config.in * config.kernel);
  const std::vector<float> bias = random.values(config.out);
  const Packed packed(weights, {config.out, config.in, config.kernel}, Precision::f32, bias);
  const GuardedVector<> memory(format.weight_count());
  const SpectralWeights spectral = transform_weights<Size>(packed.matrix(), format, memory.flat());

  const GuardedMatrix<> x(format.input_rows(rows), config.in);
  const MatrixView<float> real = x.rows({0, rows + config.reach()});
  random.fill(real);
  const GuardedMatrix<> y(rows, config.out);
  random.fill(y);
  const bool accumulate = random.between(0, 1) == 1;
  std::vector<float> want = reference_conv1d(real.flat(), config, weights, bias);
  for (size_t at = 0; at < want.size() && accumulate; ++at) want[at] += y.flat()[at];
  const GuardedVector<> scratch(format.scratch_size(rows));
  for (const Range outputs : {Range{0, 16}, Range{16, config.out}}) {
    spectral_conv1d<Size>(x, spectral, outputs, accumulate, y.channels(outputs), scratch.flat());
  }
  REQUIRE(Difference(y.flat(), want).relative < 1e-6);
}

}  // namespace

TEST_CASE("conv1d equals a plain loop at any stride and dilation") {
  for_each_target([] {
    Random random;
    for (size_t round = 0; round < 60; ++round) {
      const ConvConfig config{.in = random.between(1, 20),
                              .out = random.between(1, 50),
                              .kernel = random.between(1, 12),
                              .stride = random.between(1, 13),
                              .dilation = random.between(1, 3)};
      const Taps taps{config.kernel, config.stride, config.dilation};
      const std::vector<float> weights = random.values(config.out * config.in * config.kernel);
      const std::vector<float> bias = random.values(config.out);
      const GuardedMatrix<> y(random.between(1, 20), config.out);
      const GuardedMatrix<> x(taps.rows_for(y.extent(0)), config.in);
      random.fill(x);
      conv1d(x, Packed(weights, {config.out, config.in, config.kernel}, Precision::f32, bias).matrix(), taps, {}, y);
      REQUIRE(Difference(y.flat(), reference_conv1d(x.flat(), config, weights, bias)).relative < 1e-6);
    }
  });
}

TEST_CASE("spectral_conv1d equals a plain loop to 120 dB, with a partial last tile too") {
  for_each_target([] {
    Random random;
    for (size_t round = 0; round < 12; ++round) {
      check_spectral_conv1d<8>(random);
      check_spectral_conv1d<16>(random);
      check_spectral_conv1d<32>(random);
    }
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
