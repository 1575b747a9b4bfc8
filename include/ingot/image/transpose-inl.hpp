/// Transposes each 16 by 16 bytes that `tag` covers of a strip. Its last row stands in for any that it lacks.
template <class Tag, class Access>
INGOT_INLINE void transpose_squares(Tag tag, const MatrixView<const std::uint8_t>& strip, size_t at, Access access,
                                    std::uint8_t* to, size_t to_stride) {
  constexpr size_t side = detail::strip_rows;
  constexpr hn::FixedTag<std::uint8_t, side> line;
  hn::Vec<Tag> rows[side];
  hn::Vec<Tag> shuffled[side];
  const std::uint8_t* from = strip.data() + at;
  INGOT_UNROLL_FOR(i, side) {
    rows[i] = access.load(from, tag);
    if (i + 1 < strip.extent(0)) from += strip.stride(0);
  }
  // A perfect shuffle rotates the eight bits of a byte's index by one, so four swap its row and column.
  INGOT_UNROLL_FOR(round, 4) {
    INGOT_UNROLL_FOR(i, side / 2) {
      shuffled[2 * i] = hn::InterleaveLower(tag, rows[i], rows[i + side / 2]);
      shuffled[2 * i + 1] = hn::InterleaveUpper(tag, rows[i], rows[i + side / 2]);
    }
    INGOT_UNROLL_FOR(i, side) rows[i] = shuffled[i];
  }
  unroll<hn::MaxLanes(Tag()) / side>([&](auto square) INGOT_INLINE_LAMBDA {
    std::uint8_t* const first = opaque(to + (at + square * side) * to_stride);
    INGOT_UNROLL_FOR(i, side) {
      hn::StoreU(hn::ExtractBlock<decltype(square)::value>(rows[i]), line, first + i * to_stride);
    }
  });
}

/// `to` must have room for the rows and the columns of `x`, each rounded up to 16.
INGOT_NOINLINE inline void transpose_bytes(const MatrixView<const std::uint8_t>& x, std::uint8_t* to,
                                           size_t to_stride) {
  constexpr size_t side = detail::strip_rows;
  constexpr hn::ScalableTag<std::uint8_t> wide;
  constexpr hn::FixedTag<std::uint8_t, side> narrow;
  for (size_t row = 0; row < x.extent(0); row += side) {
    const MatrixView<const std::uint8_t> strip = x.rows({row, std::min(row + side, x.extent(0))});
    size_t at = 0;
    for (; at + hn::MaxLanes(wide) <= strip.extent(1); at += hn::MaxLanes(wide)) {
      transpose_squares(wide, strip, at, WholeVector(), to + row, to_stride);
    }
    for (; at + side <= strip.extent(1); at += side) {
      transpose_squares(narrow, strip, at, WholeVector(), to + row, to_stride);
    }
    if (at < strip.extent(1)) {
      transpose_squares(narrow, strip, at, PartialVector{strip.extent(1) - at}, to + row, to_stride);
    }
  }
}
