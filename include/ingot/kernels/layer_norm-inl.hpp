/// The mean of `term(offset, access)` over `size` elements.
template <class Term>
INGOT_INLINE Floats mean_of(size_t size, const Term& term) {
  return hn::SumOfLanes(floats, reduce_vectors(size, splat(0), term, Add())) / splat(static_cast<float>(size));
}

inline void layer_norm(const float* x, size_t size, const Normalization& norm, float* y) {
  const Floats mean = mean_of(size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA { return access.load(x + at); });
  // A second pass, since the mean of squares minus the squared mean cancels on rows with a large offset.
  const Floats variance = mean_of(size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    const Floats centred = access.load_or(mean, x + at) - mean;
    return centred * centred;
  });
  const Floats gain = splat(1) / hn::Sqrt(variance + splat(norm.epsilon));
  const float* const weight = norm.weight;
  const float* const bias = norm.bias;
  for_each_vector(size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    access.store(hn::MulAdd((access.load(x + at) - mean) * gain, access.load(weight + at), access.load(bias + at)),
                 y + at);
  });
}
