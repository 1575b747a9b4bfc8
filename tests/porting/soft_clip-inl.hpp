inline void soft_clip(VectorView<float> x, float drive) {
  for_each_vector(x.size(), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    const Floats driven = access.load(x.data() + at) * splat(drive);
    access.store(driven / (splat(1) + hn::Abs(driven)), x.data() + at);
  });
}
