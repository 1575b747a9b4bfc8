// Integer dot products within each 32-bit lane. None saturates.
//
// The native instructions are written as assembly: Highway lacks AVX-VNNI and a plain `sdot` target, and g++ 12 copies
// the accumulator around each use of the intrinsic, which halves a kernel's speed.

inline constexpr bool has_vnni = this_target == Target::avx2_vnni || this_target == Target::avx512;

/// The offset of the activations that `dot_int8` and `dot_int7` leave in their sums, times the weights.
inline constexpr int int8_offset_in_sums = has_vnni ? int8_activation_offset : 0;
inline constexpr int int7_offset_in_sums = int8_activation_offset;

/// Whether `dot_int8` must first take each activation apart into its sign and its magnitude.
inline constexpr bool dot_int8_moves_signs = HWY_ARCH_X86 && !has_vnni;

/// Registers that a dot product needs beside its operands.
inline constexpr size_t dot_temporaries = has_vnni || this_target == Target::neon_dot ? 0 : 1;

INGOT_INLINE Ints add_int16(Ints a, Ints b) {
  const hn::Repartition<std::int16_t, decltype(ints)> shorts;
  return hn::BitCast(ints, hn::BitCast(shorts, a) + hn::BitCast(shorts, b));
}

/// `sum` plus two products of 16-bit integers.
template <class Vector>
INGOT_INLINE Vector dot_int16(Vector sum, Vector activations, Vector weights) {
#if HWY_ARCH_X86 && !HWY_COMPILER_MSVC
  if constexpr (this_target == Target::avx512) {
    asm("vpdpwssd %2, %1, %0" : "+v"(sum.raw) : "v"(activations.raw), "v"(weights.raw));
    return sum;
  } else if constexpr (this_target == Target::avx2_vnni) {
    asm("%{vex%} vpdpwssd %2, %1, %0" : "+x"(sum.raw) : "x"(activations.raw), "x"(weights.raw));
    return sum;
  }
#endif
  const hn::Repartition<std::int16_t, hn::DFromV<Vector>> shorts;
  const Vector products = hn::WidenMulPairwiseAdd(ints, hn::BitCast(shorts, activations), hn::BitCast(shorts, weights));
#if HWY_ARCH_X86 && HWY_COMPILER_GCC_ACTUAL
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

/// `sum` plus four products of a stored 8-bit activation and a weight, neither of which is -128.
template <class Vector>
INGOT_INLINE Vector dot_int8(Vector sum, Vector activations, Vector weights) {
  const hn::Repartition<std::int8_t, hn::DFromV<Vector>> bytes;
#if HWY_ARCH_X86
#if !HWY_COMPILER_MSVC
  if constexpr (this_target == Target::avx512) {
    asm("vpdpbusd %2, %1, %0" : "+v"(sum.raw) : "v"(activations.raw), "v"(weights.raw));
    return sum;
  } else if constexpr (this_target == Target::avx2_vnni) {
    asm("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sum.raw) : "x"(activations.raw), "x"(weights.raw));
    return sum;
  }
#endif
  // pmaddubsw saturates a pair of products at 16 bits. With the signs moved to one side, a pair is at most 2 · 127².
  const hn::RebindToUnsigned<decltype(bytes)> magnitudes;
  const hn::RepartitionToWide<decltype(bytes)> shorts;
  const auto centred = hn::Xor(hn::BitCast(bytes, activations), hn::SignBit(bytes));
  const auto signed_weights = hn::IfNegativeThenNegOrUndefIfZero(centred, hn::BitCast(bytes, weights));
  const auto pairs = hn::SatWidenMulPairwiseAdd(shorts, hn::BitCast(magnitudes, hn::Abs(centred)), signed_weights);
  return dot_int16(sum, hn::BitCast(ints, pairs), hn::BitCast(ints, hn::Set(shorts, 1)));
#else
#if !HWY_COMPILER_MSVC
  if constexpr (this_target == Target::neon_dot) {
    asm(".arch armv8.2-a+dotprod\n\tsdot %0.4s, %1.16b, %2.16b"
        : "+w"(sum.raw)
        : "w"(activations.raw), "w"(weights.raw));
    return sum;
  }
#endif
  return hn::SumOfMulQuadAccumulate(ints, hn::BitCast(bytes, activations), hn::BitCast(bytes, weights), sum);
#endif
}

/// The same for weights within ±64, whose pairs of products fit 16 bits as they are.
template <class Vector>
INGOT_INLINE Vector dot_int7(Vector sum, Vector activations, Vector weights) {
  if constexpr (HWY_ARCH_X86 && !has_vnni) {
    const hn::Repartition<std::int8_t, hn::DFromV<Vector>> bytes;
    const hn::RepartitionToWide<decltype(bytes)> shorts;
    const auto pairs = hn::SatWidenMulPairwiseAdd(
        shorts, hn::BitCast(hn::RebindToUnsigned<decltype(bytes)>(), activations), hn::BitCast(bytes, weights));
    return dot_int16(sum, hn::BitCast(ints, pairs), hn::BitCast(ints, hn::Set(shorts, 1)));
  } else {
    return dot_int8(sum, activations, weights);
  }
}

/// Replaces each byte by the one of 16 `levels` that its low half (0) or its high half (1) names.
template <size_t Half>
INGOT_INLINE Ints look_up_halves(Ints codes, const std::int8_t* levels) {
  const hn::Repartition<std::int8_t, decltype(ints)> bytes;
  if constexpr (Half == 1) codes = hn::ShiftRight<4>(codes);
  const auto indices = hn::BitCast(bytes, hn::And(codes, hn::Set(ints, 0x0f0f0f0f)));
  return hn::BitCast(ints, hn::TableLookupBytes(hn::LoadDup128(bytes, levels), indices));
}
