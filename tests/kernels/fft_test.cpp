#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <vector>

#include <catch2/catch_test_macros.hpp>

#include <ingot/kernels/fft.hpp>
#include <ingot/kernels/log_bands.hpp>

#include "support/fourier.hpp"
#include "support/trials.hpp"

namespace ingot::test {

TEST_CASE("real_fft equals the plain transform") {
  static constexpr std::array<size_t, 8> sizes{2, 4, 6, 16, 20, 154, 512, 1920};
  for_each_trial(40, [](Trial& trial) {
    const size_t size = trial.number <= sizes.size() ? sizes[trial.number - 1] : 2 * trial.between(1, 50);
    const size_t columns = size > 200 ? 3 : trial.between(1, 35);
    CAPTURE(size, columns);
    const Frames<2> roots(trial.zeros(2 * size).data(), size);
    fill_fft_roots(roots);
    const MatrixView<float> signals = trial.matrix(size, columns);
    std::vector<std::vector<std::complex<double>>> bins(columns);
    for (size_t column = 0; column < columns; ++column)
      bins[column] = plain_fourier(size, [&](size_t i) { return signals(i, column); });
    const auto want = tabulate(size + 2, columns, [&](size_t row, size_t column) {
      return row % 2 == 0 ? bins[column][row / 2].real() : bins[column][row / 2].imag();
    });
    const MatrixView<float> spectra = trial.matrix(size + 2, columns);
    real_fft(signals, roots, spectra);
    REQUIRE(Difference(elements(spectra), want).relative < 3e-7);
  });
}

TEST_CASE("log_bands equals a plain loop, and keeps a NaN") {
  for_each_trial(42, [](Trial& trial) {
    const LogScale scale =
        trial.number % 2 == 0 ? LogScale{.offset = 0x1p-24F} : LogScale{Spectrum::magnitude, 1e-3F, 0, 1e-5F};
    const float loudness = std::array{1e-6F, 1.F, 1e12F}[trial.number % 3];
    const VectorView<Range> bands = trial.copy_of(std::array<Range, 3>{{{0, 3}, {2, 2}, {1, 7}}});
    const VectorView<float> weights = trial.vector(9, 0, 1);
    const MatrixView<float> spectra = trial.matrix(14, trial.number, -loudness, loudness);
    const MatrixView<float> levels = trial.matrix(3, trial.number);
    log_bands(spectra, bands.flat(), weights.flat(), scale, levels);
    for (size_t column = 0; column < trial.number; ++column) {
      const float* weight = weights.data();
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
    spectra(0, 0) = std::nanf("");
    log_bands(spectra, bands.flat(), weights.flat(), scale, levels);
    REQUIRE(std::isnan(levels(0, 0)));
  });
}

}  // namespace ingot::test
