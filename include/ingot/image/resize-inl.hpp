inline constexpr std::int32_t half_a_level = 1 << (AxisFilter::fraction_bits - 1);

/// The horizontal pass over one row, a pixel in each vector. It reads and writes one byte past the last pixel.
inline void blend_columns(const std::uint8_t* source, std::span<const Range> taps, const std::int32_t* weight,
                          std::uint8_t* target) {
  constexpr hn::FixedTag<std::int32_t, 4> sums;
  constexpr hn::FixedTag<std::uint8_t, 4> bytes;
  const size_t first = taps.front().begin;
  for (const Range range : taps) {
    const std::uint8_t* pixel = source + (range.begin - first) * ImageView::channels;
    auto sum = hn::Set(sums, half_a_level);
    for (const std::int32_t* end = weight + range.size(); weight != end; ++weight, pixel += ImageView::channels) {
      sum = sum + hn::PromoteTo(sums, hn::LoadU(bytes, pixel)) * hn::Set(sums, *weight);
    }
    hn::StoreU(hn::DemoteTo(bytes, hn::ShiftRight<AxisFilter::fraction_bits>(sum)), bytes, target);
    target += ImageView::channels;
  }
}

/// The vertical pass for one row.
inline void blend_rows(std::span<const std::uint8_t* const> rows, const std::int32_t* weights,
                       std::span<std::uint8_t> target) {
  for_each_vector(target.size(), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    constexpr hn::Rebind<std::uint8_t, decltype(ints)> bytes;
    Ints sum = hn::Set(ints, half_a_level);
    for (size_t tap = 0; tap < rows.size(); ++tap) {
      sum = sum + hn::PromoteTo(ints, access.load(rows[tap] + at, bytes)) * hn::Set(ints, weights[tap]);
    }
    access.store(hn::DemoteTo(bytes, hn::ShiftRight<AxisFilter::fraction_bits>(sum)), target.data() + at);
  });
}
