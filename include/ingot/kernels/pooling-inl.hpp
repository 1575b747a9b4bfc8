struct SumFold {
  INGOT_INLINE static Floats start(size_t /*channel*/) { return splat(0); }
  INGOT_INLINE static Floats step(Floats sum, Floats pixel, auto... /*place*/) { return sum + pixel; }
};

struct MeanFold : SumFold {
  const PoolWindow* how;
  size_t width;
  size_t counted_rows;

  [[nodiscard]] INGOT_INLINE float gain(size_t column) const {
    const size_t counted_columns = how->counted(how->window.columns, how->counted_after.width, width, column);
    return 1 / static_cast<float>(counted_rows * counted_columns);
  }
};

struct MaxFold {
  INGOT_INLINE static Floats start(size_t /*channel*/) { return hn::Neg(hn::Inf(floats)); }
  INGOT_INLINE static Floats step(Floats most, Floats pixel, auto... /*place*/) {
    return hn::IfThenElse(hn::IsNaN(most), most, hn::Max(most, pixel));
  }
  INGOT_INLINE static float gain(size_t /*column*/) { return 1; }
};

inline void sum_pool(const GridView<const float>& x, float gain, VectorView<float> y) {
  fold_image(x, SumFold(), gain, y);
}

inline void max_pool(const GridView<const float>& x, VectorView<float> y) { fold_image(x, MaxFold(), 1, y); }

inline void pool(const GridView<const float>& x, const PoolWindow& how, size_t row, const MatrixView<float>& y) {
  if (how.kind == Pooling::max) return fold_row(x, how.window, row, MaxFold(), y);
  const size_t counted_rows = how.counted(how.window.rows, how.counted_after.height, x.extent(0), row);
  fold_row(x, how.window, row, MeanFold{{}, &how, x.extent(1), counted_rows}, y);
}
