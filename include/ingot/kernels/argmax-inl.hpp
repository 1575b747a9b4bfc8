inline size_t argmax(const float* x, size_t size) {
  const Floats lowest = splat(std::numeric_limits<float>::lowest());
  Floats largest = lowest;
  for_each_vector(size, [&](size_t at, auto access)
                            INGOT_INLINE_LAMBDA { largest = hn::Max(largest, access.load_or(lowest, x + at)); });
  largest = hn::MaxOfLanes(floats, largest);
  for (size_t at = 0; at < size; at += lanes) {
    // Without optimisation, `FindFirstTrue` has a check that needs Highway's library linked.
    const std::uint64_t equal = hn::BitsFromMask(floats, hn::LoadNOr(lowest, floats, x + at, size - at) == largest);
    if (equal != 0) return std::min(at + static_cast<size_t>(std::countr_zero(equal)), size - 1);
  }
  return 0;
}
