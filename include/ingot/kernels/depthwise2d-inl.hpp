struct FilterFold {
  const float* panels;
  const float* bias;
  size_t width;  ///< Of the filter.
  size_t area;

  [[nodiscard]] INGOT_INLINE Floats start(size_t channel) const {
    return bias == nullptr ? splat(0) : WholeVector::load(bias + channel);
  }
  [[nodiscard]] INGOT_INLINE Floats step(Floats sum, Floats pixel, size_t channel, size_t row, size_t column) const {
    const float* const filter = panels + channel / panel_width * area * panel_width + channel % panel_width;
    return hn::MulAdd(pixel, WholeVector::load(filter + (row * width + column) * panel_width), sum);
  }
  INGOT_INLINE static float gain(size_t /*column*/) { return 1; }
};

inline void depthwise2d(const GridView<const float>& x, const Window2d& window, const PackedMatrix& weights, size_t row,
                        const MatrixView<float>& y) {
  const FilterFold filter{reinterpret_cast<const float*>(weights.panels), weights.bias, window.columns.kernel,
                          window.area()};
  fold_row(x, window, row, filter, y);
}
