/// Weighs `Count` vectors of bytes from each `source(tap)`, which share the loads of its address and weight.
template <size_t Count, class Source, class Access>
INGOT_INLINE void blend_vectors(const Source& source, std::span<const std::int32_t> weights, Access access,
                                std::uint8_t* target) {
  constexpr hn::Rebind<std::uint8_t, decltype(ints)> bytes;
  constexpr std::int32_t half_a_level = 1 << (AxisFilter::fraction_bits - 1);
  Ints sums[Count];
  INGOT_UNROLL_FOR(i, Count) sums[i] = hn::Set(ints, half_a_level);
  for (size_t tap = 0; tap < weights.size(); ++tap) {
    const Ints weight = hn::Set(ints, weights[tap]);
    const std::uint8_t* const from = source(tap);
    INGOT_UNROLL_FOR(i, Count) sums[i] = sums[i] + hn::PromoteTo(ints, access.load(from + i * lanes, bytes)) * weight;
  }
  INGOT_UNROLL_FOR(i, Count) {
    access.store(hn::DemoteTo(bytes, hn::ShiftRight<AxisFilter::fraction_bits>(sums[i])), target + i * lanes);
  }
}

/// The horizontal pass for some `pixels` of a transposed RGB strip, which starts at their first tap.
inline void blend_columns(const std::uint8_t* strip, const detail::AxisWeights& columns, Range pixels,
                          std::uint8_t* target) {
  constexpr size_t pixel_bytes = ImageView::channels * detail::strip_rows;
  const size_t first_tap = columns.taps(pixels.begin).begin;
  for (size_t pixel = pixels.begin; pixel < pixels.end; ++pixel) {
    const Range taps = columns.taps(pixel);
    const std::uint8_t* const first = strip + (taps.begin - first_tap) * pixel_bytes;
    blend_vectors<pixel_bytes / lanes>([&](size_t tap) INGOT_INLINE_LAMBDA { return first + tap * pixel_bytes; },
                                       {columns.weights(pixel), taps.size()}, WholeVector(),
                                       target + pixel * pixel_bytes);
  }
}

/// The vertical pass for one row.
inline void blend_rows(std::span<const std::uint8_t* const> rows, const std::int32_t* weights,
                       std::span<std::uint8_t> target) {
  constexpr size_t group = 4;
  const auto blend = [&](auto count, size_t at, auto access) INGOT_INLINE_LAMBDA {
    blend_vectors<count>([&](size_t tap) INGOT_INLINE_LAMBDA { return rows[tap] + at; }, {weights, rows.size()}, access,
                         target.data() + at);
  };
  size_t done = 0;
  for (; done + group * lanes <= target.size(); done += group * lanes) blend(Constant<group>(), done, WholeVector());
  for_each_vector(target.size() - done,
                  [&](size_t at, auto access) INGOT_INLINE_LAMBDA { blend(Constant<1>(), done + at, access); });
}
