#pragma once

#include <chrono>
#include <cstdint>
#include <thread>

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

enum class Spin : std::uint8_t {
  ready,
  too_long,  ///< Longer than the serial steps between two layers take.
  crowded    ///< Another thread wanted the core.
};

/// Waits briefly for `ready`, and says how that ended.
Spin spin_until(const auto& ready) noexcept {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::microseconds patience{300};
  constexpr std::chrono::microseconds selfish_time{10};
  constexpr std::chrono::microseconds longest_idle_yield{100};
  constexpr int polls_between_clock_reads = 128;
  const auto poll = [&] {
    for (int count = 0; count < polls_between_clock_reads; ++count, relax()) {
      if (ready()) return true;
    }
    return false;
  };
  if (poll()) return Spin::ready;
  const auto start = Clock::now();
  while (!poll()) {
    const auto now = Clock::now();
    if (now - start > patience) return Spin::too_long;
    if (now - start < selfish_time) continue;
    std::this_thread::yield();
    if (Clock::now() - now > longest_idle_yield) return Spin::crowded;
  }
  return Spin::ready;
}

}  // namespace ingot::inline INGOT_ABI::detail
