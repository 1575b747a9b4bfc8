INGOT_INLINE float inner_product(const float* x, const float* y, size_t size) {
  constexpr size_t chains = 4;
  Floats sums[chains] = {splat(0), splat(0), splat(0), splat(0)};
  const auto add = [&](size_t chain, size_t at, auto access) INGOT_INLINE_LAMBDA {
    sums[chain] = hn::MulAdd(access.load(x + at), access.load(y + at), sums[chain]);
  };
  size_t at = 0;
  for (; at + chains * lanes <= size; at += chains * lanes) {
    unroll<chains>([&](auto chain) INGOT_INLINE_LAMBDA { add(chain, at + chain * lanes, WholeVector()); });
  }
  for_each_vector(size - at, [&](size_t rest, auto access) INGOT_INLINE_LAMBDA { add(0, at + rest, access); });
  return hn::ReduceSum(floats, (sums[0] + sums[1]) + (sums[2] + sums[3]));
}

INGOT_NOINLINE inline void polyphase(const float* x, MatrixView<const float> filters, SampleTimes times,
                                     VectorView<float> y) {
  for (size_t i = 0; i < y.size(); ++i) {
    const std::uint64_t time = times.first + i * times.step;
    const std::uint64_t phase = time % times.denominator * (filters.extent(0) - 1);
    const std::uint64_t beyond = phase % times.denominator;
    const float* const samples = x + time / times.denominator;
    const float* const filter = filters[phase / times.denominator].data();
    float value = inner_product(samples, filter, filters.extent(1));
    if (beyond != 0) {
      const float next = inner_product(samples, filter + filters.stride(0), filters.extent(1));
      value += (next - value) * (static_cast<float>(beyond) / static_cast<float>(times.denominator));
    }
    y[i] = value;
  }
}
