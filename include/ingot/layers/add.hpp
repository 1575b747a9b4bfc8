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

}  // namespace ingot::inline INGOT_ABI
