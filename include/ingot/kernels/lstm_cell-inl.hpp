inline void lstm_cell(const float* gates, size_t size, float* cell, float* hidden) {
  for_each_vector(size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    const Floats input = sigmoid(access.load(gates + at));
    const Floats forget = sigmoid(access.load(gates + size + at));
    const Floats candidate = tanh(access.load(gates + 2 * size + at));
    const Floats output = sigmoid(access.load(gates + 3 * size + at));
    const Floats memory = hn::MulAdd(forget, access.load(cell + at), input * candidate);
    access.store(memory, cell + at);
    access.store(output * tanh(memory), hidden + at);
  });
}
