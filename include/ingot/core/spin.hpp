#pragma once

#include <chrono>

#ifdef _MSC_VER
#include <intrin.h>
#endif

#include <ingot/core/config.hpp>

namespace ingot::inline INGOT_ABI::detail {

/// Leaves a core's resources to its other hardware thread for a moment.
INGOT_INLINE void relax() noexcept {
#if defined(_M_X64) && defined(_MSC_VER)
  _mm_pause();
#elif defined(__x86_64__)
  asm volatile("pause");
#elif defined(__aarch64__) && !defined(_MSC_VER)
  asm volatile("yield");
#endif
}

/// False if `ready` stayed false for longer than the serial steps between two layers take.
bool spin_until(const auto& ready) noexcept {
  constexpr std::chrono::microseconds patience{300};
  constexpr int polls_between_clock_reads = 128;
  const auto poll = [&] {
    for (int count = 0; count < polls_between_clock_reads; ++count, relax()) {
      if (ready()) return true;
    }
    return false;
  };
  if (poll()) return true;
  const auto start = std::chrono::steady_clock::now();
  while (!poll()) {
    if (std::chrono::steady_clock::now() - start > patience) return false;
  }
  return true;
}

}  // namespace ingot::inline INGOT_ABI::detail
