#include <cmath>
#include <complex>
#include <numbers>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <ingot/kernels/fft.hpp>
#include <ingot/kernels/log_bands.hpp>
#include <ingot/tensor/tensor.hpp>

#include "support/fourier.hpp"
#include "support/random.hpp"
#include "support/targets.hpp"

namespace ingot::test {

TEST_CASE("real_fft equals the plain transform, and keeps to its columns") {
  const size_t size = GENERATE(2, 4, 6, 16, 20, 154, 512, 1920);
  const size_t columns = size > 200 ? 3 : 19;
  CAPTURE(size);
  Tensor<float, dynamic_extent, 2> roots(size);
  fill_fft_roots(roots);
  Tensor<float, dynamic_extent, dynamic_extent> original(size, columns + 2);
  Random().fill(original.view());
  std::vector<std::vector<std::complex<double>>> expected;
  for (size_t column = 1; column <= columns; ++column) {
    expected.push_back(plain_fourier(size, [&](size_t i) { return original(i, column); }));
  }
  for_each_target([&] {
    auto signals = original;
    Tensor<float, dynamic_extent, dynamic_extent> spectra(size + 2, columns + 2);
    real_fft(signals.view().channels({1, columns + 1}), roots, spectra.view().channels({1, columns + 1}));
    double squared_error = 0;
    for (size_t bin = 0; bin <= size / 2; ++bin) {
      for (size_t column = 0; column < columns; ++column) {
        const std::complex<double> got(spectra(2 * bin, column + 1), spectra(2 * bin + 1, column + 1));
        squared_error += std::norm(got - expected[column][bin]);
      }
      REQUIRE((spectra(2 * bin, 0) == 0 && spectra(2 * bin, columns + 1) == 0));
    }
    CHECK(std::sqrt(squared_error / static_cast<double>(size * size * columns)) < 2e-7);
  });
}

TEST_CASE("log_bands equals a plain loop") {
  const auto scale = GENERATE(LogScale{.offset = 0x1p-24F}, LogScale{Spectrum::magnitude, 1e-3F, 0, 1e-5F});
  const float loudness = GENERATE(1e-6F, 1.F, 1e12F);
  constexpr size_t columns = 21;
  const std::vector<Range> bands{{0, 3}, {2, 2}, {1, 7}};
  Random random;
  const std::vector<float> weights = random.values(9, 0, 1);
  Tensor<float, 14, columns> spectra;
  random.fill(spectra.view(), -loudness, loudness);
  for_each_target([&] {
    Tensor<float, 3, columns> levels;
    log_bands(spectra, bands, weights, scale, levels);
    for (size_t column = 0; column < columns; ++column) {
      auto weight = weights.begin();
      for (size_t band = 0; band < bands.size(); ++band) {
        double sum = scale.offset;
        for (size_t bin = bands[band].begin; bin < bands[band].end; ++bin) {
          const std::complex<double> value(spectra(2 * bin, column), spectra(2 * bin + 1, column));
          const double power = std::norm(value) + scale.power_offset;
          sum += *weight++ * (scale.spectrum == Spectrum::power ? power : std::sqrt(power));
        }
        const double expected = std::log(std::max<double>(sum, scale.floor));
        REQUIRE(std::abs(levels(band, column) - expected) < 3e-7 * (1 + std::abs(expected)));
      }
    }
  });
}

}  // namespace ingot::test
