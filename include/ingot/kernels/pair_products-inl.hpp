inline void pair_products(MatrixView<const std::int16_t> x, std::int32_t* products) {
  constexpr size_t triple = 6;
  constexpr size_t chunk = 2 * lanes / triple * triple;
  const size_t size = x.extent(1) / triple * triple;
  alignas(alignment) static constexpr auto is_first = [] {
    std::array<std::int32_t, lanes> words{};
    for (size_t word = 0; word < chunk / 2; word += 3) words[word] = -1;
    return words;
  }();
  const Ints firsts = hn::Load(ints, is_first.data());
  for (size_t row = 0; row < x.extent(0); ++row) {
    const std::int16_t* const values = x.data() + row * x.stride(0);
    Ints sum = hn::Zero(ints);
    const auto add = [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      sum = dot_int16(sum, hn::BitCast(ints, access.load(values + at, int16s)) & firsts,
                      hn::BitCast(ints, access.load(values + at + 2, int16s)));
    };
    size_t at = 0;
    for (; at + 2 + 2 * lanes <= size; at += chunk) add(at, WholeVector());
    for (; at < size; at += chunk) add(at, PartialVector{size - at - 2});
    products[row] = hn::ReduceSum(ints, sum);
  }
}
