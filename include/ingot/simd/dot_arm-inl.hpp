// Arm's form of the dot products that dot.hpp describes.

inline constexpr bool has_byte_dot = this_target == Target::neon_dot;
inline constexpr bool dot_int8_moves_signs = false;
inline constexpr int int8_offset_in_sums = 0;

/// The low halves of the four words, then their high halves: NEON's widening products take half a vector at a time.
INGOT_INLINE int16x8_t deal_halves(Ints words) {
  static constexpr std::uint8_t order[]{0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15};
  return vreinterpretq_s16_s8(vqtbl1q_s8(hn::BitCast(int8s, words).raw, vld1q_u8(order)));
}

INGOT_INLINE Ints dot_int16(Ints sum, Ints activations, Ints weights) {
  const int16x8_t a = deal_halves(activations);
  const int16x8_t w = deal_halves(weights);
  return Ints(vmlal_high_s16(vmlal_s16(sum.raw, vget_low_s16(a), vget_low_s16(w)), a, w));
}

INGOT_INLINE Ints dot_int8(Ints sum, std::int32_t activations, Ints weights) {
#if !HWY_COMPILER_MSVC
  if constexpr (has_byte_dot) {
    // Highway has no target with this alone.
    asm(".arch armv8.2-a+dotprod\n\tsdot %0.4s, %1.16b, %2.4b[0]"
        : "+w"(sum.raw)
        : "w"(weights.raw), "w"(hwy::BitCastScalar<float>(activations)));
    return sum;
  }
#endif
  const int8x16_t a = vreinterpretq_s8_s16(deal_halves(hn::Set(ints, activations)));
  const int8x16_t w = vreinterpretq_s8_s16(deal_halves(weights));
  return Ints(vpadalq_s16(sum.raw, vmlal_high_s8(vmull_s8(vget_low_s8(a), vget_low_s8(w)), a, w)));
}

INGOT_INLINE Ints dot_int7(Ints sum, std::int32_t activations, Ints weights) {
  return dot_int8(sum, activations, weights);
}
