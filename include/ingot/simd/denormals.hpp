#pragma once

#include <cfenv>
#include <cstdint>

#include <hwy/detect_compiler_arch.h>

#if HWY_ARCH_X86
#include <xmmintrin.h>
#endif

#include <ingot/core/config.hpp>

namespace ingot::inline INGOT_ABI {

/// While it lives, this thread treats denormal floats as zero, since some CPUs take a hundred times longer over them.
/// It then puts the floating-point modes and flags back as they were. A compiler may delay arithmetic past that point,
/// unless its result goes to memory or to a `volatile`.
class [[nodiscard]] FlushDenormals {
 public:
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

#if HWY_ARCH_X86
  FlushDenormals() noexcept { _mm_setcsr(masked_nearest_flushing); }
  ~FlushDenormals() { _mm_setcsr(saved_); }

 private:
  static constexpr unsigned masked_nearest_flushing = 0x9fc0;
  unsigned saved_ = _mm_getcsr();
#elif HWY_ARCH_ARM_A64 && !HWY_COMPILER_MSVC
  FlushDenormals() noexcept {
    asm volatile("mrs %0, fpcr\n\tmrs %1, fpsr\n\tmsr fpcr, %2" : "=&r"(modes_), "=&r"(flags_) : "r"(flush) : "memory");
  }
  ~FlushDenormals() { asm volatile("msr fpcr, %0\n\tmsr fpsr, %1" : : "r"(modes_), "r"(flags_) : "memory"); }

 private:
  static constexpr std::uint64_t flush = 1U << 24U;
  std::uint64_t modes_ = 0;
  std::uint64_t flags_ = 0;
#else
  FlushDenormals() noexcept {}
#endif
};

/// The same for set-up, with the default modes. It is slower, but also covers the x87 unit, through which g++'s
/// conversion to half floats raises its exceptions.
class [[nodiscard]] DefaultFloatingPoint {
 public:
  DefaultFloatingPoint() noexcept {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultFloatingPoint(const DefaultFloatingPoint&) = delete;
  DefaultFloatingPoint& operator=(const DefaultFloatingPoint&) = delete;
  ~DefaultFloatingPoint() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
};

}  // namespace ingot::inline INGOT_ABI
