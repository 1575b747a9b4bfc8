#pragma once

#include <cmath>
#include <numbers>

#include <ingot/simd/dispatch.hpp>
#include <ingot/tensor/view.hpp>

#define INGOT_KERNEL <ingot/kernels/fft-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Fills in the real and imaginary parts of the roots of unity, for a transform of as many samples as there are rows.
inline void fill_fft_roots(Frames<2> roots) noexcept {
  for (size_t k = 0; k < roots.extent(0); ++k) {
    const double angle = -2 * std::numbers::pi * static_cast<double>(k) / static_cast<double>(roots.extent(0));
    roots(k, 0) = static_cast<float>(std::cos(angle));
    roots(k, 1) = static_cast<float>(std::sin(angle));
  }
}

/// The unscaled Fourier transform of each column of `signals`, which it overwrites. Rows `2k` and `2k + 1` of `spectra`
/// get the real and imaginary parts of bin `k`. Any even size works, and one with small prime factors is fast.
/// Columns fill the vectors, so 16 of them cost no more than one.
///
///     Tensor<float, 512, 2> roots;
///     fill_fft_roots(roots);
///     real_fft(signals, roots, spectra);  // [512, columns] to [514, columns]
inline void real_fft(MatrixView<float> signals, Frames<2, const float> roots, MatrixView<float> spectra) noexcept {
  const size_t size = signals.extent(0);
  INGOT_ASSERT(size != 0 && size % 2 == 0 && roots.extent(0) == size && roots.is_contiguous(),
               "real_fft needs an even size, and the roots of that size");
  INGOT_ASSERT(spectra.extent(0) == size + 2 && spectra.extent(1) == signals.extent(1),
               "real_fft gives two more rows than it takes, and as many columns");
  INGOT_DISPATCH(real_fft(signals, roots.data(), spectra));
}

}  // namespace ingot::inline INGOT_ABI
