// Between a tile of rows and its planes, which `SpectralFormat` describes, for one vector of channels.
// `put(value)` stores the next plane's value and `get()` loads it; `emit(row, value)` takes a result.

template <size_t Size, class Put>
INGOT_INLINE void fourier_to_planes(const float* x, size_t stride, const Put& put) {
  Floats bins[Size];
  lane_fft(x, stride, bins);
  put(bins[0]);
  put(bins[Size / 2]);
  unroll<Size / 2 - 1>([&](auto index) INGOT_INLINE_LAMBDA {
    put(bins[index + 1] + bins[Size - 1 - index]);
    put(bins[index + 1]);
    put(bins[Size - 1 - index]);
  });
}

template <size_t Size, class Get, class Emit>
INGOT_INLINE void fourier_from_planes(const Get& get, const Emit& emit) {
  Floats bins[Size];
  bins[0] = get();
  bins[Size / 2] = get();
  unroll<Size / 2 - 1>([&](auto index) INGOT_INLINE_LAMBDA {
    const Floats common = get();
    bins[Size - 1 - index] = common + get();
    bins[index + 1] = common - get();
  });
  inverse_lane_fft(bins, emit);
}

/// The input transform of F(6, 3), for the points ±1, ±2, ±½, 0 and ∞.
template <class Put>
INGOT_INLINE void winograd_to_planes(const float* x, size_t stride, const Put& put) {
  const auto mix = [&](size_t first, float a, float b, float c) INGOT_INLINE_LAMBDA {
    const auto row = [&](size_t index) INGOT_INLINE_LAMBDA { return WholeVector::load(x + (first + index) * stride); };
    return hn::MulAdd(splat(a), row(0), hn::MulAdd(splat(b), row(2), splat(c) * row(4)));
  };
  const auto put_pair = [&](Floats even, Floats odd) INGOT_INLINE_LAMBDA {
    put(even + odd);
    put(even - odd);
  };
  put_pair(mix(2, 1, -4.25F, 1), mix(1, 1, -4.25F, 1));
  put_pair(mix(2, 0.25F, -1.25F, 1), mix(1, 0.5F, -2.5F, 2));
  put_pair(mix(2, 4, -5, 1), mix(1, 2, -2.5F, 0.5F));
  put(WholeVector::load(x) + mix(2, -5.25F, 5.25F, -1));
  put(WholeVector::load(x + 7 * stride) + mix(1, -1, 5.25F, -5.25F));
}

/// Row n is the sum of the planes, each times its point to the power of n.
template <class Get, class Emit>
INGOT_INLINE void winograd_from_planes(const Get& get, const Emit& emit) {
  Floats pairs[2][3];  // Sums for the even rows, and differences for the odd ones.
  unroll<3>([&](auto pair) INGOT_INLINE_LAMBDA {
    const Floats positive = get();
    const Floats negative = get();
    pairs[0][pair] = positive + negative;
    pairs[1][pair] = positive - negative;
  });
  unroll<6>([&](auto row) INGOT_INLINE_LAMBDA {
    constexpr float power = 1U << decltype(row)::value;
    const Floats(&terms)[3] = pairs[row % 2];
    const Floats sum = hn::MulAdd(splat(power), terms[1], hn::MulAdd(splat(1 / power), terms[2], terms[0]));
    emit(row, row == 0 || row == 5 ? sum + get() : sum);
  });
}
