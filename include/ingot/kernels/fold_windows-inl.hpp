/// Neighbouring windows of one shape, and where their results go.
struct WindowRun {
  Patch first;
  size_t apart;  ///< In elements.
  float gain;
  MatrixView<float> y;
};

/// Several windows and vectors of channels at once, so that no step waits for the one before.
template <size_t Windows, size_t Vectors, class Fold, class Access>
INGOT_INLINE void fold_tile(const WindowRun& run, const Fold& fold, size_t channel, Access access) {
  const auto& [pixels, rows, columns] = run.first;
  Floats results[Windows * Vectors];
  INGOT_UNROLL_FOR(i, Windows * Vectors) results[i] = fold.start(channel + i % Vectors * lanes);
  for (size_t row = rows.begin; row < rows.end; ++row) {
    const float* from = pixels.data() + (row - rows.begin) * pixels.stride(0) + channel;
    for (size_t column = columns.begin; column < columns.end; ++column, from += pixels.stride(1)) {
      INGOT_UNROLL_FOR(i, Windows * Vectors) {
        const Floats pixel = access.load(from + i / Vectors * run.apart + i % Vectors * lanes);
        results[i] = fold.step(results[i], pixel, channel + i % Vectors * lanes, row, column);
      }
    }
  }
  INGOT_UNROLL_FOR(i, Windows * Vectors) {
    float* const to = run.y.data() + i / Vectors * run.y.stride(0) + channel + i % Vectors * lanes;
    access.store(results[i] * splat(run.gain), to);
  }
}

/// The arguments are copies, which the stores cannot alias.
template <size_t Windows, size_t Vectors, class Fold>
INGOT_INLINE void fold_windows(const WindowRun run, const Fold fold, Range channels) {
  for (; channels.size() >= Vectors * lanes; channels.begin += Vectors * lanes) {
    fold_tile<Windows, Vectors>(run, fold, channels.begin, WholeVector());
  }
  for_each_vector(channels.size(), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
    fold_tile<Windows, 1>(run, fold, channels.begin + at, access);
  });
}

/// Folds all of `x` into `y`.
template <class Fold>
INGOT_NOINLINE void fold_image(const GridView<const float>& x, const Fold& fold, float gain, VectorView<float> y) {
  const Patch all{x, {0, x.extent(0)}, {0, x.extent(1)}};
  fold_windows<1, 8>({all, 0, gain, MatrixView<float>(y.data(), 1, y.size())}, fold, {0, y.size()});
}

/// Folds each window of one `row` of the output.
template <class Fold>
INGOT_NOINLINE void fold_row(const GridView<const float>& x, const Window2d& window, size_t row, const Fold& fold,
                             const MatrixView<float>& y) {
  constexpr size_t together = 4;
  constexpr size_t block = 128;  // So that what neighbouring windows share stays in the first-level cache.
  const Range inner = window.columns.inner(x.extent(1));
  const size_t inner_end = std::min(inner.end, y.extent(0));
  const size_t apart = window.columns.stride * x.stride(1);
  for (size_t first = 0; first < y.extent(1); first += block) {
    const Range channels{first, std::min(first + block, y.extent(1))};
    for (size_t column = 0; column < y.extent(0);) {
      const size_t count = column >= inner.begin && column + together <= inner_end ? together : 1;
      const WindowRun run{window.patch(x, row, column), apart, fold.gain(column), y.rows({column, column + count})};
      if (count == 1) {
        fold_windows<1, 4>(run, fold, channels);
      } else {
        fold_windows<together, 2>(run, fold, channels);
      }
      column += count;
    }
  }
}
