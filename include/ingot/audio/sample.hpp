#pragma once

#include <algorithm>

#include <ingot/weights/convert.hpp>

namespace ingot::inline INGOT_ABI {

/// A sample that cannot spoil what follows it: 0 for a NaN or an infinity, and small enough for its spectrum's square.
inline float safe_sample(float sample) noexcept {
  constexpr float limit = 1e10F;
  return is_finite(sample) ? std::clamp(sample, -limit, limit) : 0;
}

}  // namespace ingot::inline INGOT_ABI
