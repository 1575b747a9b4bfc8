template <Cell Kind, size_t Inputs, size_t Hidden>
INGOT_NOINLINE void small_recurrent(const MatrixView<const float>& x, const PackedMatrix& input,
                                    const PackedMatrix& recurrent, float* hidden, float* cell,
                                    const Frames<Hidden>& y) {
  constexpr SmallShape input_shape{gates_of(Kind) * Hidden, Inputs};
  constexpr SmallShape recurrent_shape{gates_of(Kind) * Hidden, Hidden};
  for (size_t time = 0; time < y.extent(0); ++time) {
    alignas(alignment) float from_input[input_shape.padded_outputs()];
    alignas(alignment) float from_hidden[recurrent_shape.padded_outputs()];
    const float* const frame = x.data() + time * x.stride(0);
    small_product<input_shape>([&](size_t /*tap*/) INGOT_INLINE_LAMBDA { return frame; }, input, from_input);
    small_product<recurrent_shape>([&](size_t /*tap*/) INGOT_INLINE_LAMBDA { return hidden; }, recurrent, from_hidden);
    float* const to = y.data() + time * y.stride(0);
    for_each_vector(Hidden, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      if constexpr (Kind == Cell::gru) {
        access.store(gru_update(from_input + at, from_hidden + at, Hidden, hidden + at, access), to + at);
      } else {
        access.store(lstm_update(from_input + at, from_hidden + at, Hidden, cell + at, hidden + at, access), to + at);
      }
    });
  }
}
