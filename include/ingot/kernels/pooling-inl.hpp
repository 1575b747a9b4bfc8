/// Folds the pixels of a window, a vector of channels at a time: from `start(at)`, by `step(result, pixel, at, row,
/// column)`, and times `gain`.
template <class Start, class Step>
INGOT_INLINE void fold_pixels(const GridView<const float>& x, const Start& start, const Step& step, float gain,
                              float* y) {
  const GridView<const float> pixels = x;  // A copy, which the stores cannot alias.
  for_each_vector(pixels.extent(2), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    Floats result = start(at);
    for (size_t row = 0; row < pixels.extent(0); ++row) {
      const float* const line = pixels.data() + row * pixels.stride(0) + at;
      for (size_t column = 0; column < pixels.extent(1); ++column) {
        result = step(result, access.load(line + column * pixels.stride(1)), at, row, column);
      }
    }
    access.store(result * splat(gain), y + at);
  });
}

inline void sum_pool(const GridView<const float>& x, float gain, float* y) {
  fold_pixels(
      x, [](size_t) INGOT_INLINE_LAMBDA { return splat(0); },
      [](Floats sum, Floats pixel, auto...) INGOT_INLINE_LAMBDA { return sum + pixel; }, gain, y);
}

inline void max_pool(const GridView<const float>& x, float* y) {
  fold_pixels(
      x, [](size_t) INGOT_INLINE_LAMBDA { return hn::Neg(hn::Inf(floats)); },
      [](Floats most, Floats pixel, auto...)
          INGOT_INLINE_LAMBDA { return hn::IfThenElse(hn::IsNaN(most), most, hn::Max(most, pixel)); },
      1, y);
}
