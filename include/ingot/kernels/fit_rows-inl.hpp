inline void fit_rows(MatrixView<std::int16_t> x, float* scales) {
  constexpr int one = 1 << 15;
  constexpr size_t step = hn::MaxLanes(int16s);
  for (size_t row = 0; row < x.extent(0); ++row) {
    std::int16_t* const values = x[row].data();
    auto largest = hn::Set(int16s, int16_unsigned_limit + 1);
    for_each_vector<step>(x.extent(1), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      largest = hn::Max(largest, access.load(values + at, int16s));
    });
    const auto gain = static_cast<std::int16_t>(int16_unsigned_limit * one / hn::ReduceMax(int16s, largest));
    for_each_vector<step>(x.extent(1), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      access.store(hn::MulFixedPoint15(access.load(values + at, int16s), hn::Set(int16s, gain)), values + at);
    });
    scales[row] = one / static_cast<float>(gain);
  }
}
