/// Enough independent sums to hide an instruction's latency, and few enough to stay in registers.
inline constexpr size_t chains = registers * 3 / 4;

/// Each sum is also an operand of its next step, so that the compiler can hoist no product out of the loop.
template <Precision P, class Vector>
INGOT_INLINE Vector multiply_add(Vector sum, Vector factor) {
  if constexpr (P == Precision::f32) {
    return hn::MulAdd(sum, factor, factor);
  } else if constexpr (P == Precision::int16) {
    return dot_int16(sum, factor, sum);
  } else {
    return dot_int7(sum, factor, sum);  // Without VNNI this is the cheapest 8-bit product.
  }
}

/// Returns how many multiply-adds it did. `values` seeds the sums and takes their results.
template <Precision P, class T>
size_t multiply_in_registers(size_t steps, T* values) {
  const hn::ScalableTag<T> tag;
  const auto factor = hn::LoadU(tag, values + chains * lanes);
  std::array<hn::Vec<decltype(tag)>, chains> sums;
  INGOT_UNROLL_FOR(chain, chains) sums[chain] = hn::LoadU(tag, values + chain * lanes);
  for (size_t step = 0; step < steps; ++step) {
    INGOT_UNROLL_FOR(chain, chains) sums[chain] = multiply_add<P>(sums[chain], factor);
  }
  INGOT_UNROLL_FOR(chain, chains) hn::StoreU(sums[chain], tag, values + chain * lanes);
  return steps * chains * lanes * (P == Precision::f32 ? 1 : P == Precision::int16 ? 2 : 4);
}

/// Reads `count` values as so many `streams` side by side, which some prefetchers follow better than one.
inline std::int32_t read_all(const std::int32_t* values, size_t count, size_t streams) {
  constexpr size_t line = 16;
  const size_t length = count / streams / line * line;
  Ints sum = hn::Zero(ints);
  for (size_t at = 0; at < length; at += line) {
    for (size_t stream = 0; stream < streams; ++stream) {
      INGOT_UNROLL_FOR(part, line / lanes) sum = sum + hn::LoadU(ints, values + stream * length + at + part * lanes);
    }
  }
  return hn::ReduceSum(ints, sum);
}
