// Moves tiles of rows to planes and back. `SpectralFormat` says what the planes are.

/// Row `tile` of each plane receives the spectrum of that tile of `x`.
template <size_t Size>
INGOT_NOINLINE void to_planes(MatrixView<const float> x, const SpectralTiles& tiles, GridView<float> planes) {
  const size_t stride = tiles.dilation * x.stride(0);
  const size_t plane = planes.stride(0);
  for (size_t tile = 0; tile < tiles.count(); ++tile) {
    const float* const from = x.data() + tiles.first_row(tile) * x.stride(0);
    for (size_t channel = 0; channel < x.extent(1); channel += lanes) {
      float* to = planes.data() + tile * planes.stride(1) + channel;
      const auto put = [&](Floats value) INGOT_INLINE_LAMBDA {
        WholeVector::store(value, to);
        to += plane;
      };
      if constexpr (Size == SpectralFormat::winograd_size) {
        winograd_to_planes(from + channel, stride, put);
      } else {
        fourier_to_planes<Size>(from + channel, stride, put);
      }
    }
  }
}

/// Turns the planes' products back into rows, and stores those that are complete, or adds them to `y`.
template <size_t Size>
INGOT_NOINLINE void from_planes(GridView<const float> planes, const SpectralTiles& tiles, bool accumulate,
                                MatrixView<float> y) {
  const size_t stride = tiles.dilation * y.stride(0);
  const size_t plane = planes.stride(0);
  for (size_t tile = 0; tile < tiles.count(); ++tile) {
    const size_t first = tiles.first_row(tile);
    const size_t complete = std::min(tiles.hop, divide_up(tiles.rows - first, tiles.dilation));
    for (size_t channel = 0; channel < y.extent(1); channel += lanes) {
      const float* from = planes.data() + tile * planes.stride(1) + channel;
      const auto get = [&]() INGOT_INLINE_LAMBDA {
        from += plane;
        return WholeVector::load(from - plane);
      };
      float* const to = y.data() + first * y.stride(0) + channel;
      const auto emit = [&](size_t row, Floats value) INGOT_INLINE_LAMBDA {
        if (row >= complete) return;
        WholeVector::store(accumulate ? value + WholeVector::load(to + row * stride) : value, to + row * stride);
      };
      if constexpr (Size == SpectralFormat::winograd_size) {
        winograd_from_planes(get, emit);
      } else {
        fourier_from_planes<Size>(get, emit);
      }
    }
  }
}

/// `y` becomes the sum of the rows of `x`, each times its gain.
INGOT_NOINLINE inline void weigh_rows(MatrixView<const float> x, const float* gains, float* y) {
  for (size_t at = 0; at < x.extent(1); at += lanes) {
    Floats sum = splat(0);
    for (size_t row = 0; row < x.extent(0); ++row) {
      sum = hn::MulAdd(splat(gains[row]), WholeVector::load(x.data() + row * x.stride(0) + at), sum);
    }
    WholeVector::store(sum, y + at);
  }
}
