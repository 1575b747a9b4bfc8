#pragma once

// Integer dot products within each 32-bit lane, each of the form `(sum, activations, weights)`. None saturates.
//
//   dot_int16  adds two products of 16-bit integers.
//   dot_int8   adds four products of a stored 8-bit activation and a weight above -128. One word of activations serves
//              every lane. The sum also gains `int8_offset_in_sums` times the weights.
//   dot_int7   is the same for weights within ±64, and gains `int8_activation_offset` times them.
//
// Each target also says whether these take one instruction (`has_byte_dot`), and whether `dot_int8` must first take
// each activation apart into its sign and its magnitude (`dot_int8_moves_signs`).

#include <ingot/simd/dispatch.hpp>

namespace ingot::inline INGOT_ABI {

/// What is added to an 8-bit activation before it is stored: x86 multiplies unsigned by signed bytes, Arm two signed.
inline constexpr int int8_activation_offset = HWY_ARCH_X86 ? 128 : 0;

/// Whether 16-bit integers multiply faster than floats. On Arm they at best tie, and a Cortex-A76 takes twice as long.
inline constexpr bool int16_beats_f32 = HWY_ARCH_X86;

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/simd/packed_lanes-inl.hpp>
#include <ingot/simd/for_each_target.inc>

#if HWY_ARCH_X86
#define INGOT_KERNEL <ingot/simd/dot_x86-inl.hpp>
#else
#define INGOT_KERNEL <ingot/simd/dot_arm-inl.hpp>
#endif
#include <ingot/simd/for_each_target.inc>
