#pragma once

// Declares Highway's operations for each of our targets.
//
// Highway's own foreach_target.h fires once per translation unit and fails after a plain highway.h, so a header-only
// library cannot use it. This file makes the same passes by hand, and leaves Highway's macros as it found them.

#include <hwy/base.h>

#include <ingot/simd/target.hpp>

// The checks of Highway's debug builds would need its library linked.
#pragma push_macro("HWY_ABORT")
#undef HWY_ABORT
#define HWY_ABORT(...) ::ingot::detail::assertion_failed("a check inside Highway failed")

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#if HWY_MAJOR != 1 || HWY_MINOR != 4
#error "ingot needs Highway 1.4: it relies on how that version is included once per target"
#endif
#ifdef HIGHWAY_HWY_FOREACH_TARGET_H_
#error "ingot cannot share a translation unit with hwy/foreach_target.h: include it from another source file"
#endif

#pragma push_macro("HWY_TARGET")

#if HWY_ARCH_X86_64
#define INGOT_HIGHWAY_BASELINE HWY_SSE2
#define INGOT_HIGHWAY_BASELINE_NAMESPACE N_SSE2
#elif HWY_ARCH_ARM_A64
#define INGOT_HIGHWAY_BASELINE HWY_NEON_WITHOUT_AES
#define INGOT_HIGHWAY_BASELINE_NAMESPACE N_NEON_WITHOUT_AES
#else
#error "ingot runs on x86-64 and AArch64"
#endif

#if (INGOT_COMPILED_TARGETS & INGOT_BASELINE) && HWY_STATIC_TARGET != INGOT_HIGHWAY_BASELINE
#undef HWY_TARGET
#define HWY_TARGET INGOT_HIGHWAY_BASELINE
#include <ingot/simd/highway_pass.inc>
#endif

#if (INGOT_COMPILED_TARGETS & INGOT_AVX2) && HWY_STATIC_TARGET != HWY_AVX2
#undef HWY_TARGET
#define HWY_TARGET HWY_AVX2
#include <ingot/simd/highway_pass.inc>
#endif

#if (INGOT_COMPILED_TARGETS & INGOT_AVX512) && HWY_STATIC_TARGET != HWY_AVX3
#undef HWY_TARGET
#define HWY_TARGET HWY_AVX3
#include <ingot/simd/highway_pass.inc>
#endif

// Highway headers that the host includes later see their guards as closed after an odd number of passes.
#ifdef HWY_TARGET_TOGGLE
#undef HWY_TARGET
#define HWY_TARGET HWY_EMU128
#include <ingot/simd/highway_pass.inc>
#endif

#pragma pop_macro("HWY_TARGET")
#pragma pop_macro("HWY_ABORT")
#undef HWY_SET_MACROS_PER_TARGET
#include <hwy/ops/set_macros-inl.h>
