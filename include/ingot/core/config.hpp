#pragma once

#define INGOT_VERSION "0.1.0"

/// The inline namespace of everything, so that two releases can live in one process.
#define INGOT_ABI v0_1

#if defined(__GNUC__) || defined(__clang__)
#define INGOT_INLINE inline __attribute__((always_inline))
#define INGOT_INLINE_LAMBDA __attribute__((always_inline))
#define INGOT_NOINLINE __attribute__((noinline))
#define INGOT_UNROLL _Pragma("GCC unroll 32")
#else
#define INGOT_UNROLL
#define INGOT_INLINE __forceinline
#define INGOT_INLINE_LAMBDA
#define INGOT_NOINLINE __declspec(noinline)
#endif

/// Keeps a variable private to its shared object; g++ would otherwise merge it across plug-ins.
#if defined(_WIN32)
#define INGOT_HIDDEN
#else
#define INGOT_HIDDEN __attribute__((visibility("hidden")))
#endif

#if defined(_MSC_VER)
#define INGOT_NO_UNIQUE_ADDRESS [[msvc::no_unique_address]]
#else
#define INGOT_NO_UNIQUE_ADDRESS [[no_unique_address]]
#endif
