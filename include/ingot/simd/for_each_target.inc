// Compiles the file that INGOT_KERNEL names once for each target, inside `ingot::simd::<target>`. That file has no
// guard and no includes, and sees simd/vector-inl.hpp. Include simd/dispatch.hpp first, and this outside any namespace.

#if INGOT_COMPILED_TARGETS & INGOT_BASELINE
namespace ingot::inline INGOT_ABI::simd::baseline {
#include INGOT_KERNEL
}
#endif

#if INGOT_COMPILED_TARGETS & INGOT_NEON_DOT
namespace ingot::inline INGOT_ABI::simd::neon_dot {
#include INGOT_KERNEL
}
#endif

#if INGOT_COMPILED_TARGETS & INGOT_AVX2
HWY_PUSH_ATTRIBUTES(HWY_TARGET_STR_AVX2)
namespace ingot::inline INGOT_ABI::simd::avx2 {
#include INGOT_KERNEL
}
#if INGOT_COMPILED_TARGETS & INGOT_AVX2_VNNI
namespace ingot::inline INGOT_ABI::simd::avx2_vnni {
#include INGOT_KERNEL
}
#endif
HWY_POP_ATTRIBUTES
#endif

#if INGOT_COMPILED_TARGETS & INGOT_AVX512
HWY_PUSH_ATTRIBUTES(HWY_TARGET_STR_AVX3)
namespace ingot::inline INGOT_ABI::simd::avx512 {
#include INGOT_KERNEL
}
HWY_POP_ATTRIBUTES
#endif

#undef INGOT_KERNEL
