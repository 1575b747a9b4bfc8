inline void glu(MatrixView<const float> x, MatrixView<float> y) {
  const size_t channels = y.extent(1);
  for (size_t row = 0; row < y.extent(0); ++row) {
    const float* const values = x[row].data();
    float* const to = y[row].data();
    for_each_vector(channels, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      access.store(access.load(values + at) * sigmoid(access.load(values + channels + at)), to + at);
    });
  }
}
