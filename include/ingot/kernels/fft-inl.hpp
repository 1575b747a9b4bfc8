// Stockham's transform, of a complex signal whose parts are the even and the odd samples of the real one.

struct Complexes {
  Floats real;
  Floats imaginary;
};

/// Complex numbers, each in a pair of rows, of up to a vector of columns.
struct ComplexColumns {
  float* data;
  size_t stride;
  PartialVector access;

  [[nodiscard]] INGOT_INLINE Complexes load(size_t index) const {
    return {access.load(data + 2 * index * stride), access.load(data + (2 * index + 1) * stride)};
  }
  INGOT_INLINE void store(Complexes value, size_t index) const {
    access.store(value.real, data + 2 * index * stride);
    access.store(value.imaginary, data + (2 * index + 1) * stride);
  }
};

/// `sum + value * root`
INGOT_INLINE Complexes add_turned(Complexes sum, Complexes value, const float* root) {
  const Floats cosine = splat(root[0]);
  const Floats sine = splat(root[1]);
  return {hn::NegMulAdd(value.imaginary, sine, hn::MulAdd(value.real, cosine, sum.real)),
          hn::MulAdd(value.real, sine, hn::MulAdd(value.imaginary, cosine, sum.imaginary))};
}

/// Joins interleaved transforms of `length` bins, `radix` at a time. Together they hold `size` numbers.
inline void join_transforms(ComplexColumns from, size_t size, size_t length, size_t radix, const float* roots,
                            ComplexColumns to) {
  const size_t joined = size / (length * radix);
  for (size_t bin = 0; bin < length * radix; ++bin) {
    const size_t first = bin % length * radix * joined;
    for (size_t transform = 0; transform < joined; ++transform) {
      Complexes sum = from.load(first + transform);
      size_t turn = 0;
      for (size_t term = 1; term < radix; ++term) {
        turn += bin * joined;
        if (turn >= size) turn -= size;
        sum = add_turned(sum, from.load(first + term * joined + transform), roots + 4 * turn);
      }
      to.store(sum, bin * joined + transform);
    }
  }
}

/// Separates the spectra of the even and the odd samples, and joins them into that of the signal; works in place.
inline void untangle_spectrum(ComplexColumns from, size_t size, const float* roots, ComplexColumns to) {
  const Floats half = splat(0.5F);
  for (size_t bin = 0; bin <= size / 2; ++bin) {
    const Complexes low = from.load(bin);
    const Complexes high = from.load(bin == 0 ? 0 : size - bin);
    const Complexes even{(low.real + high.real) * half, (low.imaginary - high.imaginary) * half};
    const Complexes odd{(low.imaginary + high.imaginary) * half, (high.real - low.real) * half};
    const Complexes turned = add_turned({splat(0), splat(0)}, odd, roots + 2 * bin);
    to.store({even.real + turned.real, even.imaginary + turned.imaginary}, bin);
    to.store({even.real - turned.real, turned.imaginary - even.imaginary}, size - bin);
  }
}

INGOT_NOINLINE inline void real_fft(MatrixView<float> signals, const float* roots, MatrixView<float> spectra) {
  const size_t size = signals.extent(0) / 2;
  for (size_t column = 0; column < signals.extent(1); column += lanes) {
    const PartialVector access{std::min(lanes, signals.extent(1) - column)};
    const ComplexColumns result{spectra.data() + column, spectra.stride(0), access};
    ComplexColumns from{signals.data() + column, signals.stride(0), access};
    ComplexColumns to = result;
    size_t radix = 2;
    for (size_t length = 1; length < size; length *= radix) {
      while (size / length % radix != 0) ++radix;
      join_transforms(from, size, length, radix, roots, to);
      std::swap(from, to);
    }
    untangle_spectrum(from, size, roots, result);
  }
}
