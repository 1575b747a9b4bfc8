inline size_t argmax(const float* x, size_t size) {
  const Floats first = splat(x[0]);
  Floats largest = first;
  auto spoiled = hn::MaskFalse(floats);
  for_each_vector(size, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    const Floats value = access.load_or(first, x + at);
    largest = hn::Max(largest, value);
    spoiled = hn::Or(spoiled, hn::IsNaN(value));
  });
  largest = hn::MaxOfLanes(floats, largest);
  const bool has_nan = !hn::AllFalse(floats, spoiled);
  for (size_t at = 0; at < size; at += lanes) {
    const Floats value = hn::LoadNOr(first, floats, x + at, size - at);
    // Without optimisation, `FindFirstTrue` has a check that needs Highway's library linked.
    const std::uint64_t found = hn::BitsFromMask(floats, has_nan ? hn::IsNaN(value) : value == largest);
    if (found != 0) return std::min(at + static_cast<size_t>(std::countr_zero(found)), size - 1);
  }
  return 0;
}
