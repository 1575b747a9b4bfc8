#pragma once

#include <cstdint>

#include <ingot/simd/dispatch.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// Evenly spaced times, in exact fractions of a sample: `(first + i * step) / denominator`.
struct SampleTimes {
  std::uint64_t first = 0;
  std::uint64_t step = 1;
  std::uint64_t denominator = 1;
};

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/polyphase-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Filters `x` at times between its samples. The whole part of a time says where the filter starts; the fraction picks
/// it from the rows of `filters`, which are evenly spaced from 0 to 1, both included, and are interpolated linearly.
///
///     polyphase(x, filters, {.step = 441, .denominator = 160}, y);  // 44100 Hz to 16000 Hz
inline void polyphase(VectorView<const float> x, MatrixView<const float> filters, const SampleTimes& times,
                      VectorView<float> y) noexcept {
  if (y.empty()) return;
  INGOT_ASSERT(filters.extent(0) >= 2 && times.denominator != 0 &&
                   (times.first + (y.size() - 1) * times.step) / times.denominator + filters.extent(1) <= x.size(),
               "polyphase needs two filters or more, and input under all of the last one");
  INGOT_DISPATCH(polyphase(x.data(), filters, times, y));
}

}  // namespace ingot::inline INGOT_ABI
