#pragma once

#include <ingot/kernels/activation.hpp>

namespace ingot::inline INGOT_ABI {

/// Joins two branches: adds `other` to `sum` in place, and returns `sum`.
template <size_t Time, size_t Channels, class T, size_t OtherTime, size_t OtherChannels>
  requires channels_match<OtherChannels, Channels> && extents_match<OtherTime, Time>
View<float, Time, Channels> add(View<float, Time, Channels> sum, View<T, OtherTime, OtherChannels> other) noexcept {
  INGOT_ASSERT(sum.extent(0) == other.extent(0), "two branches differ in length: one of them needs a Delay");
  activate(other, {.residual = sum}, sum);
  return sum;
}

/// The same for images.
template <size_t Height, size_t Width, size_t Channels, class T, size_t OtherHeight, size_t OtherWidth,
          size_t OtherChannels>
  requires channels_match<OtherChannels, Channels> && extents_match<OtherHeight, Height> &&
           extents_match<OtherWidth, Width>
View<float, Height, Width, Channels> add(View<float, Height, Width, Channels> sum,
                                         View<T, OtherHeight, OtherWidth, OtherChannels> other) noexcept {
  INGOT_ASSERT(sum.extents().all() == other.extents().all(), "two branches differ in height or width");
  for (size_t row = 0; row < sum.extent(0); ++row) add(sum[row], other[row]);
  return sum;
}

}  // namespace ingot::inline INGOT_ABI
