/// Bᵀ: from a line of inputs to the values at the points.
template <size_t Side>
INGOT_INLINE void to_points(Floats (&line)[Side]) {
  Floats d[Side];
  INGOT_UNROLL_FOR(i, Side) d[i] = line[i];
  if constexpr (Side == 4) {
    line[0] = d[2] - d[0];
    line[1] = d[2] + d[1];
    line[2] = d[2] - d[1];
    line[3] = d[3] - d[1];
  } else {
    constexpr auto points = Winograd<4>::points;
    constexpr float a = points[1];
    constexpr float b = points[3];
    line[0] = hn::MulAdd(d[0], splat(a * a * b * b), hn::NegMulAdd(d[2], splat(a * a + b * b), d[4]));
    line[5] = hn::MulAdd(d[1], splat(a * a * b * b), hn::NegMulAdd(d[3], splat(a * a + b * b), d[5]));
    INGOT_UNROLL_FOR(pair, 2) {
      const Floats other = splat(pair == 0 ? b * b : a * a);
      const Floats even = hn::NegMulAdd(d[2], other, d[4]);
      const Floats odd = hn::NegMulAdd(d[1], other, d[3]);
      line[2 * pair + 1] = hn::MulAdd(odd, splat(pair == 0 ? a : b), even);
      line[2 * pair + 2] = hn::NegMulAdd(odd, splat(pair == 0 ? a : b), even);
    }
  }
}

/// Aᵀ: from the products at the points to a line of outputs, which is two shorter.
template <size_t Side>
INGOT_INLINE void from_points(Floats (&line)[Side]) {
  const Floats even = line[1] + line[2];
  const Floats odd = line[1] - line[2];
  if constexpr (Side == 4) {
    line[0] = line[0] + even;
    line[1] = line[3] + odd;
  } else {
    constexpr auto points = Winograd<4>::points;
    constexpr float a = points[1];
    constexpr float b = points[3];
    const Floats far_even = line[3] + line[4];
    const Floats far_odd = line[3] - line[4];
    line[0] = line[0] + even + far_even;
    line[1] = hn::MulAdd(odd, splat(a), far_odd * splat(b));
    line[2] = hn::MulAdd(even, splat(a * a), far_even * splat(b * b));
    line[3] = hn::MulAdd(odd, splat(a * a * a), hn::MulAdd(far_odd, splat(b * b * b), line[5]));
  }
}

template <size_t Side>
INGOT_NOINLINE void winograd_input(GridView<const float> x, size_t top, size_t left, MatrixView<float> points) {
  const float* const image = x.data();
  const size_t row_stride = x.stride(0);
  float* const to = points.data();
  const size_t point_stride = points.stride(0);
  for_each_vector(x.extent(2), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    Floats halfway[Side][Side];
    for (size_t column = 0; column < Side; ++column) {
      const size_t height = left + column < x.extent(1) ? x.extent(0) : 0;
      const size_t offset = top * row_stride + (left + column) * x.stride(1) + at;
      Floats line[Side];
      INGOT_UNROLL_FOR(row, Side) {
        line[row] = top + row < height ? access.load(image + (offset + row * row_stride)) : splat(0);
      }
      to_points(line);
      INGOT_UNROLL_FOR(row, Side) halfway[row][column] = line[row];
    }
    for (size_t row = 0; row < Side; ++row) {
      Floats line[Side];
      INGOT_UNROLL_FOR(column, Side) line[column] = halfway[row][column];
      to_points(line);
      INGOT_UNROLL_FOR(column, Side) access.store(line[column], to + (row * Side + column) * point_stride + at);
    }
  });
}

template <size_t Side>
INGOT_NOINLINE void winograd_output(MatrixView<const float> points, const float* bias, bool accumulates,
                                    GridView<float> y) {
  const float* const from = points.data();
  const size_t point_stride = points.stride(0);
  const size_t width = y.extent(1);
  const size_t pixel_stride = y.stride(1);
  for_each_vector(y.extent(2), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    Floats halfway[Side - 2][Side];
    for (size_t column = 0; column < Side; ++column) {
      Floats line[Side];
      INGOT_UNROLL_FOR(row, Side) line[row] = access.load(from + (row * Side + column) * point_stride + at);
      from_points(line);
      INGOT_UNROLL_FOR(row, Side - 2) halfway[row][column] = line[row];
    }
    const Floats offset = bias == nullptr ? splat(0) : access.load(bias + at);
    for (size_t row = 0; row < y.extent(0); ++row) {
      Floats line[Side];
      INGOT_UNROLL_FOR(column, Side) line[column] = halfway[row][column];
      from_points(line);
      float* const to = y.data() + row * y.stride(0) + at;
      INGOT_UNROLL_FOR(column, Side - 2) {
        if (column >= width) break;
        float* const pixel = to + column * pixel_stride;
        access.store(line[column] + (accumulates ? offset + access.load(pixel) : offset), pixel);
      }
    }
  });
}
