INGOT_NOINLINE inline void snake(MatrixView<const float> x, const float* frequencies, const float* gains,
                                 MatrixView<float> y) {
  for (size_t row = 0; row < x.extent(0); ++row) {
    const float* const from = x.data() + row * x.stride(0);
    float* const to = y.data() + row * y.stride(0);
    for_each_vector(x.extent(1), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      const Floats value = access.load(from + at);
      const Floats wave = sin_squared_pi(value * access.load(frequencies + at));
      access.store(hn::MulAdd(wave, access.load(gains + at), value), to + at);
    });
  }
}
