inline size_t argmax(const float* x, size_t size) {
  const Floats lowest = splat(std::numeric_limits<float>::lowest());
  Floats largest = lowest;
  for_each_vector(size, [&](size_t at, auto access)
                            INGOT_INLINE_LAMBDA { largest = hn::Max(largest, access.load_or(lowest, x + at)); });
  largest = hn::MaxOfLanes(floats, largest);
  for (size_t at = 0; at < size; at += lanes) {
    const std::intptr_t lane = hn::FindFirstTrue(floats, hn::LoadNOr(lowest, floats, x + at, size - at) == largest);
    if (lane >= 0) return std::min(at + static_cast<size_t>(lane), size - 1);
  }
  return 0;
}
