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

/// The vertical pass for `Count` vectors of a row, which share the loads of each tap's address and weight.
template <size_t Count, class Access>
INGOT_INLINE void blend_vectors(std::span<const std::uint8_t* const> rows, const std::int32_t* weights, size_t at,
                                Access access, std::uint8_t* target) {
  constexpr hn::Rebind<std::uint8_t, decltype(ints)> bytes;
  Ints sums[Count];
  INGOT_UNROLL_FOR(i, Count) sums[i] = hn::Set(ints, half_a_level);
  for (size_t tap = 0; tap < rows.size(); ++tap) {
    const Ints weight = hn::Set(ints, weights[tap]);
    INGOT_UNROLL_FOR(i, Count) {
      sums[i] = sums[i] + hn::PromoteTo(ints, access.load(rows[tap] + at + i * lanes, bytes)) * weight;
    }
  }
  INGOT_UNROLL_FOR(i, Count) {
    access.store(hn::DemoteTo(bytes, hn::ShiftRight<AxisFilter::fraction_bits>(sums[i])), target + at + i * lanes);
  }
}

/// The vertical pass for one row.
inline void blend_rows(std::span<const std::uint8_t* const> rows, const std::int32_t* weights,
                       std::span<std::uint8_t> target) {
  constexpr size_t group = 4;
  size_t done = 0;
  for (; done + group * lanes <= target.size(); done += group * lanes) {
    blend_vectors<group>(rows, weights, done, WholeVector(), target.data());
  }
  for_each_vector(target.size() - done, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    blend_vectors<1>(rows, weights, done + at, access, target.data());
  });
}
