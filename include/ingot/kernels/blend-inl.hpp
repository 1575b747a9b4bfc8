INGOT_NOINLINE inline void blend(MatrixView<const float> x, float x_gain, float y_gain, MatrixView<float> y) {
  for (size_t row = 0; row < x.extent(0); ++row) {
    const float* const from = x.data() + row * x.stride(0);
    float* const to = y.data() + row * y.stride(0);
    for_each_vector(x.extent(1), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      access.store(hn::MulAdd(access.load(from + at), splat(x_gain), access.load(to + at) * splat(y_gain)), to + at);
    });
  }
}
