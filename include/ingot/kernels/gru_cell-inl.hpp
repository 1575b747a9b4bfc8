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

template <size_t Inputs, size_t Hidden>
INGOT_NOINLINE void small_gru(const MatrixView<const float>& x, const PackedMatrix& input,
                              const PackedMatrix& recurrent, float* hidden, const Frames<Hidden>& y) {
  constexpr SmallShape input_shape{3 * Hidden, Inputs};
  constexpr SmallShape recurrent_shape{3 * Hidden, Hidden};
  for (size_t time = 0; time < y.extent(0); ++time) {
    alignas(alignment) float from_input[input_shape.padded_outputs()];
    alignas(alignment) float from_hidden[recurrent_shape.padded_outputs()];
    const float* const frame = x.data() + time * x.stride(0);
    small_product<input_shape>([&](size_t /*tap*/) INGOT_INLINE_LAMBDA { return frame; }, input, from_input);
    small_product<recurrent_shape>([&](size_t /*tap*/) INGOT_INLINE_LAMBDA { return hidden; }, recurrent, from_hidden);
    float* const to = y.data() + time * y.stride(0);
    for_each_vector(Hidden, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      access.store(gru_update(from_input + at, from_hidden + at, Hidden, hidden + at, access), to + at);
    });
  }
}
