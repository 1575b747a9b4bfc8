#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>

#include <hwy/detect_targets.h>
#include <xsimd/config/xsimd_cpu_features.hpp>

#if HWY_ARCH_ARM_A64 && defined(__linux__)
#include <sys/auxv.h>
#ifdef __ANDROID__
#include <asm/hwcap.h>
#endif
#endif

#include <ingot/core/arithmetic.hpp>
#include <ingot/core/assert.hpp>

// Define INGOT_TARGETS as a sum of these, the same in the whole program, to compile fewer targets.
#define INGOT_BASELINE 1
#define INGOT_AVX2 2
#define INGOT_AVX2_VNNI 4
#define INGOT_AVX512 8
#define INGOT_NEON_DOT 16

#if HWY_ARCH_X86_64 && HWY_COMPILER_MSVC
#define INGOT_POSSIBLE_TARGETS (INGOT_BASELINE | INGOT_AVX2)
#elif HWY_ARCH_X86_64
#define INGOT_POSSIBLE_TARGETS (INGOT_BASELINE | INGOT_AVX2 | INGOT_AVX2_VNNI | INGOT_AVX512)
#elif HWY_ARCH_ARM_A64 && !HWY_COMPILER_MSVC
#define INGOT_POSSIBLE_TARGETS (INGOT_BASELINE | INGOT_NEON_DOT)
#else
#define INGOT_POSSIBLE_TARGETS INGOT_BASELINE
#endif

#ifndef INGOT_TARGETS
#define INGOT_TARGETS INGOT_POSSIBLE_TARGETS
#endif

// A dot-product target brings the plain one along, whose floating-point kernels it uses.
#define INGOT_COMPILED_TARGETS                                               \
  (((INGOT_TARGETS) | ((INGOT_TARGETS) & INGOT_AVX2_VNNI ? INGOT_AVX2 : 0) | \
    ((INGOT_TARGETS) & INGOT_NEON_DOT ? INGOT_BASELINE : 0)) &               \
   INGOT_POSSIBLE_TARGETS)

#if INGOT_COMPILED_TARGETS == 0
#error "INGOT_TARGETS names no target of this architecture and compiler"
#endif

// Files with different flags have their own copies of the code, but make one choice.
namespace ingot::inline INGOT_RELEASE::cpu_choice {

inline constexpr int no_target = -1;
INGOT_HIDDEN inline std::atomic<int> target = no_target;
INGOT_HIDDEN inline std::atomic<bool> made_by_amd = false;

}  // namespace ingot::inline INGOT_RELEASE::cpu_choice

namespace ingot::inline INGOT_ABI {

/// An instruction set that kernels are compiled for, slowest first. `baseline` is SSE2 or NEON; `avx512` needs VNNI.
enum class Target : std::uint8_t { baseline, avx2, avx2_vnni, avx512, neon_dot };

inline constexpr std::array all_targets{Target::baseline, Target::avx2, Target::avx2_vnni, Target::avx512,
                                        Target::neon_dot};

constexpr std::string_view name_of(Target target) noexcept {
  constexpr std::array<std::string_view, all_targets.size()> names{"baseline", "avx2", "avx2_vnni", "avx512",
                                                                   "neon_dot"};
  return names[static_cast<size_t>(target)];
}

/// In either case.
constexpr std::optional<Target> target_named(std::string_view name) noexcept {
  const auto same_letter = [](char lower, char any) {
    return lower == (any >= 'A' && any <= 'Z' ? any - 'A' + 'a' : any);
  };
  for (const Target target : all_targets) {
    if (std::ranges::equal(name_of(target), name, same_letter)) return target;
  }
  return std::nullopt;
}

namespace detail {

/// The targets that this CPU and its operating system can run, as INGOT_TARGETS bits.
INGOT_FLATTEN inline int runnable_targets() noexcept {
#if HWY_ARCH_X86_64
  const xsimd::x86_cpu_features cpu;
  if (!(cpu.avx2() && cpu.fma3() && cpu.bmi1() && cpu.bmi2())) return INGOT_BASELINE;
  // xsimd does not ask for PCLMUL, AES, F16C and AVX-512 VL, which Highway's targets assume.
  constexpr unsigned pclmul_aes_f16c = 1U << 1U | 1U << 25U | 1U << 29U;
  if ((xsimd::detail::x86_cpuid(1)[2] & pclmul_aes_f16c) != pclmul_aes_f16c) return INGOT_BASELINE;
  const bool avx512 = cpu.avx512f() && cpu.avx512cd() && cpu.avx512dq() && cpu.avx512bw() && cpu.avx512vnni_bw() &&
                      xsimd::detail::x86_cpuid(7)[1] >> 31U != 0;
  return INGOT_BASELINE | INGOT_AVX2 | (cpu.avxvnni() ? INGOT_AVX2_VNNI : 0) | (avx512 ? INGOT_AVX512 : 0);
#elif defined(__ARM_FEATURE_DOTPROD)
  return INGOT_BASELINE | INGOT_NEON_DOT;
#elif HWY_ARCH_ARM_A64 && defined(__linux__)
  return INGOT_BASELINE | ((getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0 ? INGOT_NEON_DOT : 0);
#else
  return INGOT_BASELINE;
#endif
}

INGOT_FLATTEN inline bool is_made_by_amd() noexcept {
  return xsimd::x86_cpu_features().known_manufacturer() == xsimd::x86_manufacturer::amd;
}

constexpr bool is_compiled_among(int targets, Target target) noexcept {
  return ((INGOT_COMPILED_TARGETS & targets) >> static_cast<int>(target) & 1) != 0;
}

}  // namespace detail

/// Whether a target is compiled in and this CPU runs it.
inline bool is_available(Target target) noexcept {
  return detail::is_compiled_among(detail::runnable_targets(), target);
}

/// From now on, uses the best available target that is not above `cap`, or failing that the lowest; returns it.
/// A change while a model runs is safe, but its results may then differ in rounding.
INGOT_HIDDEN inline Target cap_target(Target cap) noexcept {
  const int runnable = detail::runnable_targets();
  std::optional<Target> best;
  for (const Target target : all_targets) {
    if ((target <= cap || !best) && detail::is_compiled_among(runnable, target)) best = target;
  }
  INGOT_ASSERT(best.has_value(), "this CPU runs none of the targets in INGOT_TARGETS");
  cpu_choice::made_by_amd = detail::is_made_by_amd();
  cpu_choice::target.store(static_cast<int>(*best), std::memory_order_relaxed);
  return *best;
}

namespace detail {

INGOT_HIDDEN INGOT_NOINLINE inline Target choose_target() noexcept {
#ifdef _MSC_VER
#pragma warning(suppress : 4996)  // It deprecates getenv.
#endif
  const char* const cap = std::getenv("INGOT_TARGET");  // NOLINT(concurrency-mt-unsafe)
  return cap_target(target_named(cap == nullptr ? "" : cap).value_or(all_targets.back()));
}

}  // namespace detail

/// The target that kernels run on: the best available, unless `cap_target` or the variable INGOT_TARGET caps it.
INGOT_HIDDEN inline Target active_target() noexcept {
  const int chosen = cpu_choice::target.load(std::memory_order_relaxed);
  return chosen == cpu_choice::no_target ? detail::choose_target() : static_cast<Target>(chosen);
}

/// Whether vector additions cost nothing beside the active target's dot products: AMD's cores have two pipes for each.
/// Only some targets have the registers to gain by that.
constexpr bool may_have_spare_adders(Target target) noexcept { return target == Target::avx512; }
INGOT_HIDDEN inline bool has_spare_adders() noexcept {
  return may_have_spare_adders(active_target()) && cpu_choice::made_by_amd.load(std::memory_order_relaxed);
}

}  // namespace ingot::inline INGOT_ABI
