#pragma once

#define INGOT_VERSION "0.1.0"
#define INGOT_RELEASE v0_1

/// Names the newest instructions that this file's flags allow in any function. Define it alike in all files to pass
/// ingot's types between files of different flags; the linker then keeps one copy of each function for all of them.
#ifndef INGOT_FLAGS
#if defined(__AVX512FP16__)
#define INGOT_VECTOR_FLAG _avx512fp16
#elif defined(__AVX512VBMI__)
#define INGOT_VECTOR_FLAG _avx512vbmi
#elif defined(__AVX512VNNI__)
#define INGOT_VECTOR_FLAG _avx512vnni
#elif defined(__AVX512VL__)
#define INGOT_VECTOR_FLAG _avx512vl
#elif defined(__AVX512F__)
#define INGOT_VECTOR_FLAG _avx512f
#elif defined(__AVXVNNI__)
#define INGOT_VECTOR_FLAG _avxvnni
#elif defined(__AVX2__)
#define INGOT_VECTOR_FLAG _avx2
#elif defined(__AVX__)
#define INGOT_VECTOR_FLAG _avx
#elif defined(__SSE4_2__)
#define INGOT_VECTOR_FLAG _sse42
#elif defined(__SSE4_1__)
#define INGOT_VECTOR_FLAG _sse41
#elif defined(__SSSE3__)
#define INGOT_VECTOR_FLAG _ssse3
#elif defined(__SSE3__)
#define INGOT_VECTOR_FLAG _sse3
#elif defined(__ARM_FEATURE_SVE2)
#define INGOT_VECTOR_FLAG _sve2
#elif defined(__ARM_FEATURE_SVE)
#define INGOT_VECTOR_FLAG _sve
#elif defined(__ARM_FEATURE_DOTPROD)
#define INGOT_VECTOR_FLAG _dotprod
#else
#define INGOT_VECTOR_FLAG
#endif

#if defined(__FMA__) && defined(__BMI2__)
#define INGOT_FLAGS INGOT_PASTE(INGOT_VECTOR_FLAG, _fma_bmi2)
#elif defined(__FMA__)
#define INGOT_FLAGS INGOT_PASTE(INGOT_VECTOR_FLAG, _fma)
#elif defined(__BMI2__)
#define INGOT_FLAGS INGOT_PASTE(INGOT_VECTOR_FLAG, _bmi2)
#elif defined(__ARM_FEATURE_ATOMICS)
#define INGOT_FLAGS INGOT_PASTE(INGOT_VECTOR_FLAG, _lse)
#else
#define INGOT_FLAGS INGOT_VECTOR_FLAG
#endif
#endif

#define INGOT_PASTE(a, b) INGOT_PASTE_EXPANDED(a, b)
#define INGOT_PASTE_EXPANDED(a, b) a##b

/// The inline namespace of everything, such as `v0_1` or `v0_1_avx2`. It stops the linker and the loader from merging
/// the code of two releases, or of two files with different instruction sets.
#define INGOT_ABI INGOT_PASTE(INGOT_RELEASE, INGOT_FLAGS)

#ifdef __GNUC__
// The tag carries that name over to a host's variables of our types, such as its tables of weights.
namespace ingot {
inline namespace INGOT_ABI __attribute__((abi_tag)) {}
}  // namespace ingot
#endif

#if defined(min) || defined(max)
#error "the macros min and max break ingot's headers: define NOMINMAX before including <windows.h>"
#endif

#if defined(__GNUC__) || defined(__clang__)
#define INGOT_INLINE inline __attribute__((always_inline))
#define INGOT_INLINE_LAMBDA __attribute__((always_inline))
#define INGOT_NOINLINE __attribute__((noinline))
/// Inlines the calls of another library's functions, whose one copy may come from a file with other flags.
#define INGOT_FLATTEN __attribute__((flatten))
#define INGOT_UNROLL _Pragma("GCC unroll 32")
#else
#define INGOT_FLATTEN
#define INGOT_UNROLL
#define INGOT_INLINE __forceinline
#define INGOT_INLINE_LAMBDA
#define INGOT_NOINLINE __declspec(noinline)
#endif

/// Keeps a variable, or a function that sets it, private to its shared object; plug-ins would otherwise share it.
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
