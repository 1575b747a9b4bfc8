/// The last vector overlaps the one before, which is faster than a partial one.
INGOT_INLINE void copy_run(const float* from, size_t size, float* to) {
  if (size < lanes) return PartialVector{size}.store(PartialVector{size}.load(from), to);
  for (size_t at = 0; at + lanes < size; at += lanes) WholeVector::store(WholeVector::load(from + at), to + at);
  WholeVector::store(WholeVector::load(from + size - lanes), to + size - lanes);
}

INGOT_NOINLINE inline void gather_patches(GridView<const float> x, Window2d window, size_t first,
                                          MatrixView<float> patches) {
  const size_t width = window.columns.outputs(x.extent(1));
  const size_t channels = x.extent(2);
  const size_t line = window.columns.kernel * channels;
  // Taps that follow each other in memory are one run, which matters when there are few channels.
  const bool joined = window.columns.dilation * x.stride(1) == channels;
  size_t row = first / width;
  size_t column = first % width;
  for (size_t index = 0; index < patches.extent(0); ++index) {
    const auto [pixels, rows, columns] = window.patch(x, row, column);
    float* const patch = patches.data() + index * patches.stride(0);
    if (rows.size() * columns.size() != window.area()) std::fill_n(patch, patches.extent(1), 0.0F);
    const size_t run = joined ? columns.size() : 1;
    for (size_t across = 0; across < columns.size(); across += run) {
      const float* const from = pixels.data() + across * pixels.stride(1);
      float* const to = patch + rows.begin * line + (columns.begin + across) * channels;
      for (size_t down = 0; down < rows.size(); ++down)
        copy_run(from + down * pixels.stride(0), run * channels, to + down * line);
    }
    if (++column == width) {
      column = 0;
      ++row;
    }
  }
}
