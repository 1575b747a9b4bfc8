/// One vector of the next hidden state, which it also stores, as it does the cell's. Gates lie `size` apart.
template <class Access>
INGOT_INLINE Floats lstm_update(const float* from_input, const float* from_hidden, size_t size, float* cell,
                                float* hidden, Access access) {
  const auto gate = [&](size_t index) INGOT_INLINE_LAMBDA {
    return access.load(from_input + index * size) + access.load(from_hidden + index * size);
  };
  const Floats memory = hn::MulAdd(sigmoid(gate(1)), access.load(cell), sigmoid(gate(0)) * tanh(gate(2)));
  const Floats next = sigmoid(gate(3)) * tanh(memory);
  access.store(memory, cell);
  access.store(next, hidden);
  return next;
}

INGOT_NOINLINE inline void lstm_cell(const float* from_input, const float* from_hidden, size_t size, float* cell,
                                     float* hidden) {
  for_each_vector(size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    lstm_update(from_input + at, from_hidden + at, size, cell + at, hidden + at, access);
  });
}
