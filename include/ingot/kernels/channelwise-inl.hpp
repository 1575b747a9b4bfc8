INGOT_NOINLINE inline void scale_and_shift(MatrixView<const float> x, MatrixView<const float> scale,
                                           MatrixView<const float> shift, MatrixView<float> y) {
  const auto row_of = [](MatrixView<const float> rows, size_t row)
                          INGOT_INLINE_LAMBDA { return rows.data() + (rows.extent(0) > 1 ? row * rows.stride(0) : 0); };
  for (size_t row = 0; row < x.extent(0); ++row) {
    const float* const from = row_of(x, row);
    const float* const scales = row_of(scale, row);
    const float* const shifts = row_of(shift, row);
    float* const to = y[row].data();
    for_each_vector(x.extent(1), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      const Floats offset = shifts == nullptr ? splat(0) : access.load(shifts + at);
      access.store(hn::MulAdd(access.load(from + at), access.load(scales + at), offset), to + at);
    });
  }
}

INGOT_NOINLINE inline void prelu(MatrixView<const float> x, const float* slopes, MatrixView<float> y) {
  for (size_t row = 0; row < x.extent(0); ++row) {
    const float* const from = x[row].data();
    float* const to = y[row].data();
    for_each_vector(x.extent(1), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      const Floats value = access.load(from + at);
      access.store(hn::IfThenElse(value > splat(0), value, value * access.load(slopes + at)), to + at);
    });
  }
}

INGOT_NOINLINE inline void add_moments(MatrixView<const float> x, double* sums, double* squares) {
  const hn::ScalableTag<double> doubles;
  const hn::Rebind<float, decltype(doubles)> narrow;
  const auto add = [&](const float* row, size_t at, auto access) INGOT_INLINE_LAMBDA {
    const auto value = hn::PromoteTo(doubles, access.load(row + at, narrow));
    access.store(access.load(sums + at, doubles) + value, sums + at);
    access.store(hn::MulAdd(value, value, access.load(squares + at, doubles)), squares + at);
  };
  constexpr size_t step = hn::MaxLanes(doubles);
  const size_t whole = x.extent(1) / step * step;
  for (size_t row = 0; row < x.extent(0); ++row) {
    for (size_t at = 0; at < whole; at += step) add(x[row].data(), at, WholeVector());
    if (whole < x.extent(1)) add(x[row].data(), whole, PartialVector{x.extent(1) - whole});
  }
}
