INGOT_NOINLINE inline void add_sinusoids(std::span<const Sinusoid> sinusoids, VectorView<float> y) {
  for_each_vector(y.size(), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    const Floats time = hn::Iota(floats, at);
    Floats sum = access.load(y.data() + at);
    for (const Sinusoid& each : sinusoids) {
      sum = hn::MulAdd(splat(each.amplitude), sin_turns(hn::MulAdd(time, splat(each.step), splat(each.phase))), sum);
    }
    access.store(sum, y.data() + at);
  });
}
