/// One vector of the next hidden state, which it also stores. Gates lie `size` apart.
template <class Access>
INGOT_INLINE Floats gru_update(const float* from_input, const float* from_hidden, size_t size, float* hidden,
                               Access access) {
  const Floats reset = quick_sigmoid(access.load(from_input) + access.load(from_hidden));
  const Floats update = quick_sigmoid(access.load(from_input + size) + access.load(from_hidden + size));
  const Floats candidate =
      quick_tanh(hn::MulAdd(reset, access.load(from_hidden + 2 * size), access.load(from_input + 2 * size)));
  const Floats next = hn::MulAdd(splat(1) - update, candidate, update * access.load(hidden));
  access.store(next, hidden);
  return next;
}

INGOT_NOINLINE inline void gru_cell(const float* from_input, const float* from_hidden, size_t size, float* hidden) {
  for_each_vector(size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    gru_update(from_input + at, from_hidden + at, size, hidden + at, access);
  });
}
