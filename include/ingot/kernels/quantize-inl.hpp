inline float peak(const float* x, size_t size) {
  // Magnitudes order as their bits do, and as integers a NaN is the largest instead of being lost.
  const auto magnitude = [&](size_t at, auto access)
                             INGOT_INLINE_LAMBDA { return hn::BitCast(ints, hn::Abs(access.load(x + at))); };
  return hwy::BitCastScalar<float>(hn::ReduceMax(ints, reduce_vectors(size, hn::Zero(ints), magnitude, Larger())));
}

/// Maps `largest` to `limit`, and returns the scale that brings the values back.
template <class T>
float quantize(const float* x, size_t size, float largest, float limit, T* y) {
  constexpr float negligible = 1e-30F;  // Its inverse must stay finite.
  const float gain = largest > negligible ? limit / largest : 0;
  const hn::Rebind<std::make_unsigned_t<T>, decltype(ints)> narrow;
  // Adding 1.5 · 2²³ leaves the nearest integer in the low bits.
  const Floats rounder = splat(0x1.8p23F + (std::is_unsigned_v<T> ? int8_activation_offset : 0));
  for_each_vector(size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    const Floats shifted = hn::MulAdd(access.load(x + at), splat(gain), rounder);
    const auto rounded = hn::TruncateTo(narrow, hn::BitCast(hn::RebindToUnsigned<decltype(ints)>(), shifted));
    access.store(hn::BitCast(hn::Rebind<T, decltype(ints)>(), rounded), y + at);
  });
  return largest / limit;
}

template <class T>
INGOT_INLINE float quantize_to_peak(const float* x, size_t size, float limit, T* y) {
  return quantize(x, size, peak(x, size), limit, y);
}
