// Moves tiles of rows to planes and back. `SpectralFormat` says what the planes are.

/// Row `tile` of each plane receives the spectrum of that tile of `x`.
template <size_t Size>
INGOT_NOINLINE void to_planes(MatrixView<const float> x, const SpectralTiles& tiles, GridView<float> planes) {
  const size_t stride = tiles.dilation * x.stride(0);
  const size_t plane = planes.stride(0);
  for (size_t tile = 0; tile < tiles.count(); ++tile) {
    const float* const from = x.data() + tiles.first_row(tile) * x.stride(0);
    for (size_t channel = 0; channel < x.extent(1); channel += lanes) {
      Floats bins[Size];
      lane_fft(from + channel, stride, bins);
      float* to = planes.data() + tile * planes.stride(1) + channel;
      const auto put = [&](Floats value) INGOT_INLINE_LAMBDA {
        WholeVector::store(value, to);
        to += plane;
      };
      put(bins[0]);
      put(bins[Size / 2]);
      unroll<Size / 2 - 1>([&](auto index) INGOT_INLINE_LAMBDA {
        put(bins[index + 1] + bins[Size - 1 - index]);
        put(bins[index + 1]);
        put(bins[Size - 1 - index]);
      });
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
      Floats bins[Size];
      bins[0] = get();
      bins[Size / 2] = get();
      unroll<Size / 2 - 1>([&](auto index) INGOT_INLINE_LAMBDA {
        const Floats common = get();
        bins[Size - 1 - index] = common + get();
        bins[index + 1] = common - get();
      });
      float* const to = y.data() + first * y.stride(0) + channel;
      inverse_lane_fft(bins, [&](size_t row, Floats value) INGOT_INLINE_LAMBDA {
        if (row >= complete) return;
        WholeVector::store(accumulate ? value + WholeVector::load(to + row * stride) : value, to + row * stride);
      });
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
