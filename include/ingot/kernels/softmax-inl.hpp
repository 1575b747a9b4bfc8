inline void softmax(const float* x, size_t size, float* y) {
  const Floats lowest = splat(std::numeric_limits<float>::lowest());
  Floats largest = lowest;
  for_each_vector(size, [&](size_t at, auto access)
                            INGOT_INLINE_LAMBDA { largest = hn::Max(largest, access.load_or(lowest, x + at)); });
  largest = hn::MaxOfLanes(floats, largest);
  Floats sum = splat(0);
  for_each_vector(size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    const Floats power = exp(access.load_or(lowest, x + at) - largest);
    access.store(power, y + at);
    sum = sum + power;
  });
  const Floats inverse = splat(1) / hn::SumOfLanes(floats, sum);
  for_each_vector(
      size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA { access.store(access.load(y + at) * inverse, y + at); });
}
