template <size_t Rows, class Access>
INGOT_INLINE void depthwise_conv1d_rows(const float* x, size_t x_stride, const float* filter, size_t taps, Floats bias,
                                        float* y, size_t y_stride, Access access) {
  Floats sums[Rows];
  unroll<Rows>([&](auto row) INGOT_INLINE_LAMBDA { sums[row] = bias; });
  for (size_t tap = 0; tap < taps; ++tap, x += x_stride) {
    const Floats weight = WholeVector::load(filter + tap * panel_width);
    unroll<Rows>([&](auto row) INGOT_INLINE_LAMBDA {
      sums[row] = hn::MulAdd(access.load(x + row * x_stride), weight, sums[row]);
    });
  }
  unroll<Rows>([&](auto row) INGOT_INLINE_LAMBDA { access.store(sums[row], y + row * y_stride); });
}

/// A few rows at a time across all channels: rows of a wide tensor share cache sets, so a column would not stay there.
template <size_t Rows>
INGOT_NOINLINE void depthwise_conv1d_band(const float* x, size_t x_stride, const PackedMatrix& weights, float* y,
                                          size_t y_stride) {
  const size_t taps = weights.format.inputs;
  const auto* const filters = reinterpret_cast<const float*>(weights.panels);
  const float* const biases = weights.bias;
  for_each_vector(weights.format.outputs, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    const float* const filter = filters + at / panel_width * taps * panel_width + at % panel_width;
    const Floats bias = biases == nullptr ? splat(0) : WholeVector::load(biases + at);
    depthwise_conv1d_rows<Rows>(x + at, x_stride, filter, taps, bias, y + at, y_stride, access);
  });
}

inline void depthwise_conv1d(MatrixView<const float> x, const PackedMatrix& weights, MatrixView<float> y) {
  constexpr size_t band = 4;
  for (size_t row = 0; row < y.extent(0); row += band) {
    with_constant<band>(std::min(band, y.extent(0) - row), [&](auto rows) INGOT_INLINE_LAMBDA {
      depthwise_conv1d_band<rows>(x[row].data(), x.stride(0), weights, y[row].data(), y.stride(0));
    });
  }
}
