// Vectors of 32-bit words, seen as the narrower integers that are packed in them.

inline constexpr hn::ScalableTag<std::int16_t> int16s;
inline constexpr hn::ScalableTag<std::int8_t> int8s;
inline constexpr hn::ScalableTag<std::uint8_t> uint8s;

INGOT_INLINE Ints add_int16(Ints a, Ints b) {
  return hn::BitCast(ints, hn::BitCast(int16s, a) + hn::BitCast(int16s, b));
}

/// Replaces each byte by the one of 16 `levels` that its low half (0) or its high half (1) names.
template <size_t Half>
INGOT_INLINE Ints look_up_halves(Ints words, const std::int8_t* levels) {
  const auto codes = hn::BitCast(uint8s, words);
  const auto indices = Half == 0 ? codes & hn::Set(uint8s, 0x0f) : hn::ShiftRight<4>(codes);
  return hn::BitCast(ints, hn::TableLookupBytes(hn::LoadDup128(int8s, levels), indices));
}
