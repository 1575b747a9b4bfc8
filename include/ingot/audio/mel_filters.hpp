#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <ingot/core/arithmetic.hpp>
#include <ingot/simd/denormals.hpp>

namespace ingot::inline INGOT_ABI {

/// Slaney's mel scale, which is linear below 1000 Hz and logarithmic above.
inline double hertz_to_mel(double hertz) noexcept {
  return hertz < 1000 ? hertz * 3 / 200 : 15 + 27 * std::log(hertz / 1000) / std::log(6.4);
}
inline double mel_to_hertz(double mel) noexcept {
  return mel < 15 ? mel * 200 / 3 : 1000 * std::pow(6.4, (mel - 15) / 27);
}

/// Triangles of equal area, evenly spaced in mels, as `librosa.filters.mel` makes them; in the form of `log_bands`.
struct MelFilters {
  std::vector<Range> bands;
  std::vector<float> weights;

  MelFilters(size_t count, size_t fft_size, size_t sample_rate, double lowest_hertz, double highest_hertz) {
    const FlushDenormals flush;
    const auto edge = [&](size_t index) {
      const double share = static_cast<double>(index) / static_cast<double>(count + 1);
      return mel_to_hertz(std::lerp(hertz_to_mel(lowest_hertz), hertz_to_mel(highest_hertz), share));
    };
    const double spacing = static_cast<double>(sample_rate) / static_cast<double>(fft_size);
    const auto bin_above = [&](double hertz) {
      return std::min(static_cast<size_t>(hertz / spacing), fft_size / 2) + 1;
    };
    for (size_t band = 0; band < count; ++band) {
      const double low = edge(band);
      const double centre = edge(band + 1);
      const double high = edge(band + 2);
      bands.push_back({bin_above(low), bin_above(high)});
      for (size_t bin = bands.back().begin; bin < bands.back().end; ++bin) {
        const double hertz = static_cast<double>(bin) * spacing;
        const double height = std::min((hertz - low) / (centre - low), (high - hertz) / (high - centre));
        weights.push_back(static_cast<float>(std::max(height, 0.0) * 2 / (high - low)));
      }
    }
  }
};

}  // namespace ingot::inline INGOT_ABI
