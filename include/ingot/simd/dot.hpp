#pragma once

#include <ingot/simd/dispatch.hpp>

namespace ingot::inline INGOT_ABI {

/// What is added to an 8-bit activation before it is stored: x86 multiplies unsigned by signed bytes, Arm two signed.
inline constexpr int int8_activation_offset = HWY_ARCH_X86 ? 128 : 0;

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/simd/dot-inl.hpp>
#include <ingot/simd/for_each_target.inc>
