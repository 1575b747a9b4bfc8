#pragma once

#include <cstdint>
#include <span>

#include <ingot/simd/math.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// What is taken of a complex bin.
enum class Spectrum : std::uint8_t { power, magnitude };

/// How bins become levels: `ln(max(Σ weight · bin + offset, floor))`. The offset or the floor must be positive.
struct LogScale {
  Spectrum spectrum = Spectrum::power;
  float power_offset = 0;  ///< Added to the power of each bin, before any root.
  float offset = 0;
  float floor = 0;
};

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/log_bands-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Gives each band's level in each column of what `real_fft` returned. A band sums a range of bins, and `weights` has
/// those of one band after another.
///
///     log_bands(spectra, bands, weights, {.floor = 1e-10F}, levels);  // [2 * bins, columns] to [bands, columns]
inline void log_bands(MatrixView<const float> spectra, std::span<const Range> bands, std::span<const float> weights,
                      const LogScale& scale, MatrixView<float> levels) noexcept {
  size_t terms = 0;
  for (const Range band : bands) {
    INGOT_ASSERT(band.begin <= band.end && 2 * band.end <= spectra.extent(0), "a band lies outside the spectrum");
    terms += band.size();
  }
  INGOT_ASSERT(terms == weights.size() && levels.extent(0) == bands.size() && levels.extent(1) == spectra.extent(1),
               "log_bands needs a weight for each bin of each band, and a row for each band");
  INGOT_DISPATCH(log_bands(spectra, bands.data(), weights.data(), scale, levels));
}

}  // namespace ingot::inline INGOT_ABI
