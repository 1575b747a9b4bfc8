/// One row of a product, from the vector `First` on. `input(tap)` points to inputs; `y` has room for whole panels.
template <SmallShape Shape, size_t First = 0, class Input>
INGOT_INLINE void small_product(const Input& input, const PackedMatrix& weights, float* y) {
  constexpr size_t left = divide_up(Shape.outputs, lanes) - First;
  constexpr size_t vectors = divide_up(left, divide_up(left, registers - 4));
  // Few outputs are summed in several chains, which take turns, so that no multiply-add waits for another.
  constexpr size_t chains = std::min<size_t>(vectors <= 3 ? 4 : vectors <= 6 ? 2 : 1, Shape.inputs * Shape.taps);
  const auto* const panels = reinterpret_cast<const float*>(weights.panels);
  Floats sums[chains][vectors];
  INGOT_UNROLL_FOR(vector, vectors) {
    sums[0][vector] = weights.bias == nullptr ? splat(0) : WholeVector::load(weights.bias + (First + vector) * lanes);
    INGOT_UNROLL_FOR(chain, chains - 1) sums[chain + 1][vector] = splat(0);
  }
  INGOT_UNROLL_FOR(tap, Shape.taps) {
    const float* const x = input(tap);
    INGOT_UNROLL_FOR(channel, Shape.inputs) {
      INGOT_UNROLL_FOR(vector, vectors) {
        const size_t output = (First + vector) * lanes;
        const size_t step = (output / panel_width * Shape.taps + tap) * Shape.inputs + channel;
        const Floats sum = add_scaled(sums[0][vector], x[channel],
                                      WholeVector::load(panels + step * panel_width + output % panel_width));
        INGOT_UNROLL_FOR(chain, chains - 1) sums[chain][vector] = sums[chain + 1][vector];
        sums[chains - 1][vector] = sum;
      }
    }
  }
  INGOT_UNROLL_FOR(vector, vectors) {
    INGOT_UNROLL_FOR(chain, chains - 1) sums[chain + 1][vector] = sums[chain + 1][vector] + sums[chain][vector];
    WholeVector::store(sums[chains - 1][vector], y + (First + vector) * lanes);
  }
  if constexpr (vectors < left) small_product<Shape, First + vectors>(input, weights, y);
}

template <SmallShape Shape, Activation Then, class Input>
INGOT_NOINLINE void small_matmul(const Input& input, const PackedMatrix& weights, const Epilogue& epilogue,
                                 const Frames<Shape.outputs>& y) {
  for (size_t row = 0; row < y.extent(0); ++row) {
    alignas(alignment) float sums[Shape.padded_outputs()];
    small_product<Shape>([&](size_t tap) INGOT_INLINE_LAMBDA { return input(row, tap); }, weights, sums);
    float* const to = y.data() + row * y.stride(0);
    for_each_vector(Shape.outputs, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      Floats value = activated<Then>(WholeVector::load(sums + at), splat(epilogue.slope));
      if (epilogue.has_residual()) {
        const float* const residual = epilogue.residual.data() + row * epilogue.residual.stride(0);
        value = hn::MulAdd(value, splat(epilogue.gain), access.load(residual + at));
      }
      access.store(value, to + at);
    });
  }
}
