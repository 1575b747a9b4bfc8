INGOT_NOINLINE inline void depthwise2d(GridView<const float> x, Window2d window, const PackedMatrix& weights,
                                       size_t row, MatrixView<float> y) {
  const float* const bias = weights.bias;
  const auto start = [&](size_t at)
                         INGOT_INLINE_LAMBDA { return bias == nullptr ? splat(0) : WholeVector::load(bias + at); };
  for (size_t column = 0; column < y.extent(0); ++column) {
    const Patch patch = window.patch(x, row, column);
    const float* const corner = reinterpret_cast<const float*>(weights.panels) +
                                (patch.rows.begin * window.columns.kernel + patch.columns.begin) * panel_width;
    const auto step = [&](Floats sum, Floats pixel, size_t at, size_t down, size_t across) INGOT_INLINE_LAMBDA {
      const size_t word = at / panel_width * window.area() + down * window.columns.kernel + across;
      return hn::MulAdd(pixel, WholeVector::load(corner + word * panel_width + at % panel_width), sum);
    };
    fold_pixels(patch.pixels, start, step, 1, y[column].data());
  }
}
