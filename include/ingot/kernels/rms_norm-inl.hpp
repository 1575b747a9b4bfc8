inline void rms_norm(const float* x, size_t size, const float* weight, float epsilon, float* y) {
  const Floats power = mean_of(size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    const Floats value = access.load(x + at);
    return value * value;
  });
  const Floats gain = splat(1) / hn::Sqrt(power + splat(epsilon));
  for_each_vector(size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    const Floats value = access.load(x + at) * gain;
    access.store(weight == nullptr ? value : value * access.load(weight + at), y + at);
  });
}
