#pragma once

#include <complex>
#include <numbers>
#include <vector>

#include <ingot/core/arithmetic.hpp>

namespace ingot::test {

/// Bins 0 to `size / 2` of the signal `sample(i)`, from the definition.
template <class Sample>
std::vector<std::complex<double>> plain_fourier(size_t size, const Sample& sample) {
  std::vector<std::complex<double>> roots(size);
  for (size_t i = 0; i < size; ++i) {
    roots[i] = std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(size));
  }
  std::vector<std::complex<double>> bins(size / 2 + 1);
  for (size_t i = 0; i < size; ++i) {
    const double value = sample(i);
    for (size_t bin = 0; bin < bins.size(); ++bin) bins[bin] += value * roots[i * bin % size];
  }
  return bins;
}

}  // namespace ingot::test
