// Short real FFTs that stay in registers. Each lane holds a signal of its own, so nothing is ever shuffled.
//
// A spectrum of `Size` values is in half-complex order: the real part of bin k at k, its imaginary part at Size - k.

/// Radix 2, decimated in time. The signal is `x[0]`, `x[stride]` and so on.
template <size_t Size>
INGOT_INLINE void lane_fft(const float* x, size_t stride, Floats (&bins)[Size]) {
  if constexpr (Size == 1) {
    bins[0] = WholeVector::load(x);
  } else {
    constexpr size_t half = Size / 2;
    Floats even[half];
    Floats odd[half];
    lane_fft(x, 2 * stride, even);
    lane_fft(x + stride, 2 * stride, odd);
    bins[0] = even[0] + odd[0];
    bins[half] = even[0] - odd[0];
    if constexpr (Size >= 4) {
      bins[half / 2] = even[half / 2];
      bins[Size - half / 2] = hn::Neg(odd[half / 2]);
    }
    if constexpr (Size >= 8) {
      unroll<half / 2 - 1>([&](auto index) INGOT_INLINE_LAMBDA {
        constexpr size_t k = decltype(index)::value + 1;
        const Floats cosine = splat(detail::twiddle_cosine<k, Size>);
        const Floats sine = splat(detail::twiddle_cosine<Size / 4 - k, Size>);
        const Floats real = hn::MulAdd(cosine, odd[k], sine * odd[half - k]);
        const Floats imaginary = hn::NegMulAdd(sine, odd[k], cosine * odd[half - k]);
        bins[k] = even[k] + real;
        bins[Size - k] = imaginary + even[half - k];
        bins[half - k] = even[k] - real;
        bins[half + k] = imaginary - even[half - k];
      });
    }
  }
}

/// The same steps backwards, unscaled: calls `emit(n, sample)` with `Size` times each sample of the signal.
template <size_t First = 0, size_t Step = 1, size_t Size, class Emit>
INGOT_INLINE void inverse_lane_fft(const Floats (&bins)[Size], const Emit& emit) {
  if constexpr (Size == 1) {
    emit(First, bins[0]);
  } else {
    constexpr size_t half = Size / 2;
    Floats even[half];
    Floats odd[half];
    even[0] = bins[0] + bins[half];
    odd[0] = bins[0] - bins[half];
    if constexpr (Size >= 4) {
      even[half / 2] = bins[half / 2] * splat(2);
      odd[half / 2] = bins[Size - half / 2] * splat(-2);
    }
    if constexpr (Size >= 8) {
      unroll<half / 2 - 1>([&](auto index) INGOT_INLINE_LAMBDA {
        constexpr size_t k = decltype(index)::value + 1;
        const Floats cosine = splat(detail::twiddle_cosine<k, Size>);
        const Floats sine = splat(detail::twiddle_cosine<Size / 4 - k, Size>);
        const Floats real = bins[k] - bins[half - k];
        const Floats imaginary = bins[Size - k] + bins[half + k];
        even[k] = bins[k] + bins[half - k];
        even[half - k] = bins[Size - k] - bins[half + k];
        odd[k] = hn::NegMulAdd(sine, imaginary, cosine * real);
        odd[half - k] = hn::MulAdd(sine, real, cosine * imaginary);
      });
    }
    inverse_lane_fft<First, 2 * Step>(even, emit);
    inverse_lane_fft<First + Step, 2 * Step>(odd, emit);
  }
}
