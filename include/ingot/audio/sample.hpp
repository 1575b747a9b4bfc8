#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include <ingot/weights/convert.hpp>

namespace ingot::inline INGOT_ABI {

/// A sample that cannot spoil what follows it: 0 for a NaN or an infinity, and small enough for its spectrum's square.
inline float safe_sample(float sample) noexcept {
  constexpr float limit = 1e10F;
  // Magnitudes order as their bits do, and a NaN comes last.
  if (std::bit_cast<std::uint32_t>(sample) << 1U <= std::bit_cast<std::uint32_t>(limit) << 1U) [[likely]]
    return sample;
  return is_finite(sample) ? std::copysign(limit, sample) : 0;
}

}  // namespace ingot::inline INGOT_ABI
