INGOT_NOINLINE inline void log_polar_to_complex(MatrixView<const float> x, float largest, MatrixView<float> y) {
  const size_t bins = x.extent(1) / 2;
  const Floats turns_per_radian = splat(std::numbers::inv_pi_v<float> / 2);
  for (size_t row = 0; row < x.extent(0); ++row) {
    const float* const from = x.data() + row * x.stride(0);
    float* const to = y.data() + row * y.stride(0);
    for_each_vector(bins, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      const Floats magnitude = hn::Min(splat(largest), exp(access.load(from + at)));
      const Floats phase = sin_turns(access.load(from + bins + at) * turns_per_radian) * turns_per_radian;
      access.store(magnitude * cos_turns(phase), to + at);
      access.store(magnitude * sin_turns(phase), to + bins + at);
    });
  }
}
