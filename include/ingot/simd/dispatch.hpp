#pragma once

// A kernel is a public header, which dispatches, and a body that is compiled once per target:
//
//   #include <ingot/simd/dispatch.hpp>
//   #define INGOT_KERNEL "scale-inl.hpp"
//   #include <ingot/simd/for_each_target.inc>
//   inline void scale(VectorView<float> x) { INGOT_DISPATCH(scale(x)); }

// Standard headers must not be first seen under a target's attributes, so those that bodies use are here.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <numbers>
#include <type_traits>
#include <utility>

#include <ingot/simd/highway.hpp>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define INGOT_DECLARE_TARGET(name, highway, register_count) \
  namespace ingot::inline INGOT_ABI::simd::name {           \
  namespace hn = hwy::highway;                              \
  inline constexpr Target this_target = Target::name;       \
  inline constexpr size_t registers = register_count;       \
  }
#define INGOT_CASE(label, name, ...) \
  case ::ingot::Target::label:       \
    return ::ingot::simd::name::__VA_ARGS__;
// NOLINTEND(bugprone-macro-parentheses)

#if INGOT_COMPILED_TARGETS & INGOT_BASELINE
INGOT_DECLARE_TARGET(baseline, INGOT_HIGHWAY_BASELINE_NAMESPACE, HWY_ARCH_X86 ? 16 : 32)
#define INGOT_IF_BASELINE(...) __VA_ARGS__
#else
#define INGOT_IF_BASELINE(...)
#endif

#if INGOT_COMPILED_TARGETS & INGOT_NEON_DOT
INGOT_DECLARE_TARGET(neon_dot, INGOT_HIGHWAY_BASELINE_NAMESPACE, 32)
#define INGOT_IF_NEON_DOT(...) __VA_ARGS__
#else
#define INGOT_IF_NEON_DOT(...)
#endif

#if INGOT_COMPILED_TARGETS & INGOT_AVX2
INGOT_DECLARE_TARGET(avx2, N_AVX2, 16)
#define INGOT_IF_AVX2(...) __VA_ARGS__
#else
#define INGOT_IF_AVX2(...)
#endif

#if INGOT_COMPILED_TARGETS & INGOT_AVX2_VNNI
INGOT_DECLARE_TARGET(avx2_vnni, N_AVX2, 16)
#define INGOT_IF_AVX2_VNNI(...) __VA_ARGS__
#else
#define INGOT_IF_AVX2_VNNI(...)
#endif

#if INGOT_COMPILED_TARGETS & INGOT_AVX512
INGOT_DECLARE_TARGET(avx512, N_AVX3, 32)
#define INGOT_IF_AVX512(...) __VA_ARGS__
#else
#define INGOT_IF_AVX512(...)
#endif

#define INGOT_DISPATCH_AS(for_avx2_vnni, for_neon_dot, ...)                              \
  [&]() INGOT_INLINE_LAMBDA {                                                            \
    switch (::ingot::active_target()) {                                                  \
      INGOT_IF_BASELINE(INGOT_CASE(baseline, baseline, __VA_ARGS__))                     \
      INGOT_IF_AVX2(INGOT_CASE(avx2, avx2, __VA_ARGS__))                                 \
      INGOT_IF_AVX2_VNNI(INGOT_CASE(avx2_vnni, for_avx2_vnni, __VA_ARGS__))              \
      INGOT_IF_AVX512(INGOT_CASE(avx512, avx512, __VA_ARGS__))                           \
      INGOT_IF_NEON_DOT(INGOT_CASE(neon_dot, for_neon_dot, __VA_ARGS__))                 \
      default:                                                                           \
        ::ingot::detail::assertion_failed("INGOT_TARGETS differs between source files"); \
    }                                                                                    \
  }()

/// Makes a call in the active target's namespace, and has its value.
#define INGOT_DISPATCH(...) INGOT_DISPATCH_AS(avx2, baseline, __VA_ARGS__)

/// The same for kernels with integer dot products, which alone gain from a copy for those targets.
#define INGOT_DISPATCH_DOT(...) INGOT_DISPATCH_AS(avx2_vnni, neon_dot, __VA_ARGS__)

/// A loop over `index` below a constant `count` of at most 32, unrolled so that arrays indexed by it stay in registers.
/// It compiles several times faster than `unroll`, which is for bodies that need the index as a constant.
// NOLINTNEXTLINE(bugprone-macro-parentheses): `index` is a name
#define INGOT_UNROLL_FOR(index, count) INGOT_UNROLL for (size_t index = 0; index < (count); ++index)

#define INGOT_KERNEL <ingot/simd/vector-inl.hpp>
#include <ingot/simd/for_each_target.inc>
