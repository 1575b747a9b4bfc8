inline void global_average_pool(MatrixView<const float> x, VectorView<float> y) {
  const Floats share = splat(1 / static_cast<float>(x.extent(0)));
  for_each_vector(y.size(), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    Floats sum = splat(0);
    for (size_t row = 0; row < x.extent(0); ++row) sum = sum + access.load(x.data() + row * x.stride(0) + at);
    access.store(sum * share, y.data() + at);
  });
}
