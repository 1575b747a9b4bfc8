// x86's form of the dot products that dot.hpp describes.
//
// The native instructions are written as assembly: Highway lacks AVX-VNNI, and g++ 12 copies the accumulator around
// each use of the intrinsic, which halves a kernel's speed.

inline constexpr bool has_byte_dot = this_target == Target::avx2_vnni || this_target == Target::avx512;
inline constexpr bool dot_int8_moves_signs = !has_byte_dot;
inline constexpr int int8_offset_in_sums = has_byte_dot ? int8_activation_offset : 0;

template <class Vector>
INGOT_INLINE Vector dot_int16(Vector sum, Vector activations, Vector weights) {
#if !HWY_COMPILER_MSVC
  if constexpr (this_target == Target::avx512) {
    asm("vpdpwssd %2, %1, %0" : "+v"(sum.raw) : "v"(activations.raw), "v"(weights.raw));
    return sum;
  } else if constexpr (this_target == Target::avx2_vnni) {
    asm("%{vex%} vpdpwssd %2, %1, %0" : "+x"(sum.raw) : "x"(activations.raw), "x"(weights.raw));
    return sum;
  }
#endif
  const Vector products = hn::WidenMulPairwiseAdd(ints, hn::BitCast(int16s, activations), hn::BitCast(int16s, weights));
#if HWY_COMPILER_GCC_ACTUAL
  // Or g++ holds many products at once, and copies or spills the sums.
  if constexpr (this_target == Target::avx2) {
    asm("vpaddd %1, %0, %0" : "+x"(sum.raw) : "x"(products.raw));
  } else {
    sum = sum + products;
    asm("" : "+x"(sum.raw));
  }
  return sum;
#else
  return sum + products;
#endif
}

template <class Vector>
INGOT_INLINE Vector dot_int7(Vector sum, Vector activations, Vector weights) {
#if !HWY_COMPILER_MSVC
  if constexpr (this_target == Target::avx512) {
    asm("vpdpbusd %2, %1, %0" : "+v"(sum.raw) : "v"(activations.raw), "v"(weights.raw));
    return sum;
  } else if constexpr (this_target == Target::avx2_vnni) {
    asm("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sum.raw) : "x"(activations.raw), "x"(weights.raw));
    return sum;
  }
#endif
  // This saturates a pair of products at 16 bits, which those of 8 by 7 bits just fit.
  const auto pairs = hn::SatWidenMulPairwiseAdd(int16s, hn::BitCast(uint8s, activations), hn::BitCast(int8s, weights));
  return dot_int16(sum, hn::BitCast(ints, pairs), hn::BitCast(ints, hn::Set(int16s, 1)));
}

INGOT_INLINE Ints dot_int7(Ints sum, std::int32_t activations, Ints weights) {
  return dot_int7(sum, hn::Set(ints, activations), weights);
}

INGOT_INLINE Ints dot_int8(Ints sum, std::int32_t activations, Ints weights) {
  if constexpr (has_byte_dot) return dot_int7(sum, activations, weights);
  // With its sign moved to the weight, it is the activation that has 7 bits.
  const auto centred = hn::Xor(hn::BitCast(int8s, hn::Set(ints, activations)), hn::SignBit(int8s));
  const auto signed_weights = hn::IfNegativeThenNegOrUndefIfZero(centred, hn::BitCast(int8s, weights));
  return dot_int7(sum, hn::BitCast(ints, hn::Abs(centred)), hn::BitCast(ints, signed_weights));
}
