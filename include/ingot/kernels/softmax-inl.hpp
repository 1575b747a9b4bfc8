/// The largest of `x`, in every lane.
INGOT_INLINE Floats largest_of(const float* x, size_t size) {
  const Floats floor = splat(std::numeric_limits<float>::lowest());
  const auto value = [&](size_t at, auto access) INGOT_INLINE_LAMBDA { return access.load_or(floor, x + at); };
  return hn::MaxOfLanes(floats, reduce_vectors(size, floor, value, Larger()));
}

/// The sum of `exp(x - largest)`, in every lane. The terms go to `y` unless that is null.
INGOT_INLINE Floats exponentiate(const float* x, size_t size, Floats largest, float* y) {
  Floats sum = splat(0);
  for_each_vector(size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    Floats power = exp(access.load(x + at) - largest);
    if (access.count < lanes) power = hn::IfThenElseZero(hn::FirstN(floats, access.count), power);
    if (y != nullptr) access.store(power, y + at);
    sum = sum + power;
  });
  return hn::SumOfLanes(floats, sum);
}

inline void softmax(const float* x, size_t size, float* y) {
  const Floats inverse = splat(1) / exponentiate(x, size, largest_of(x, size), y);
  for_each_vector(
      size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA { access.store(access.load(y + at) * inverse, y + at); });
}

inline float log_sum_exp(const float* x, size_t size) {
  const Floats largest = largest_of(x, size);
  return hn::GetLane(largest) + std::log(hn::GetLane(exponentiate(x, size, largest, nullptr)));
}
