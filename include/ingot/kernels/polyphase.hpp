#pragma once

#include <cstdint>
#include <numeric>

#include <ingot/simd/dispatch.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// Evenly spaced times, in exact fractions of a sample: `(first + i * step) / denominator`.
struct SampleTimes {
  std::uint64_t first = 0;
  std::uint64_t step = 1;
  std::uint64_t denominator = 1;

  /// So many outputs in a row are filtered together.
  static constexpr size_t neighbours = 4;

  /// In fractions.
  constexpr std::uint64_t operator[](size_t i) const noexcept { return first + i * step; }

  /// How far `polyphase` reads past the ends of a filter: the span of its neighbours, and the widest vector.
  [[nodiscard]] constexpr size_t margin() const noexcept {
    return divide_up((neighbours - 1) * step, denominator) + 16;
  }
};

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/polyphase-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Filters `x` at times between its samples. The whole part of a time says where the filter starts; the fraction picks
/// it from the rows of `filters`, which are evenly spaced from 0 to 1, both included, and are interpolated linearly.
/// A row has `times.margin()` zeros on each side of its filter, and as many finite samples follow the last filter.
///
///     polyphase(x, filters, {.step = 441, .denominator = 160}, y);  // 44100 Hz to 16000 Hz
inline void polyphase(VectorView<const float> x, MatrixView<const float> filters, const SampleTimes& times,
                      VectorView<float> y) noexcept {
  if (y.empty()) return;
  INGOT_ASSERT(filters.extent(0) >= 2 && times.denominator != 0 && filters.extent(1) > 2 * times.margin() &&
                   times[y.size() - 1] / times.denominator + filters.extent(1) - times.margin() <= x.size(),
               "polyphase needs two filters or more, and input under all of the last one and its margin");
  if (filters.extent(0) == times.denominator + 1) {
    INGOT_DISPATCH(filter_on_rows(x.data(), filters, times, y));
  } else {
    INGOT_DISPATCH(filter_between_rows(x.data(), filters, times, y));
  }
}

}  // namespace ingot::inline INGOT_ABI
