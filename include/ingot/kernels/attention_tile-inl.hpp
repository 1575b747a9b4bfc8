// Both products of attention: a few rows against cached panels. Unlike a matmul's weights these may be halves or
// bytes that are widened, have any stride, and add to a running result.

/// What cached elements are multiplied by.
template <class T>
using FactorOf = std::conditional_t<KeyValues<T>::has_scales, std::int16_t, float>;

/// `y = x · panels`, plus what `y` held times each row's decay, if there are `decays`. Strides count elements.
template <class T>
struct CachedProduct {
  const FactorOf<T>* x;
  size_t x_stride;
  const float* x_scales;  ///< Of each row of integers.
  size_t steps;
  const T* panels;
  size_t step_stride;
  size_t panel_stride;
  const float* decays;
  float* y;
  size_t y_stride;
  /// What the next product reads. A short block waits for memory, so it fetches as much of that as it reads.
  std::uintptr_t ahead;
};

inline constexpr size_t max_query_rows =
    std::min<size_t>(6, (registers - 2 - panel_width / lanes) / (panel_width / lanes + registers_of_a_factor));

/// The most panels, as a power of two, whose sums fit into registers beside one step of them.
template <size_t Rows>
inline constexpr size_t max_cached_panels = [] {
  const size_t fit = (registers - 2) * lanes / panel_width / (Rows + 1);
  return fit >= 4 ? 4 : std::min<size_t>(fit, 2);
}();

INGOT_INLINE Floats add_step(Floats sum, const float* x, Floats cached) { return add_scaled(sum, *x, cached); }
INGOT_INLINE Ints add_step(Ints sum, const std::int16_t* x, Ints cached) {
  std::int32_t pair = 0;
  std::memcpy(&pair, x, sizeof pair);
  return dot_int16(sum, hn::Set(ints, pair), cached);
}

INGOT_INLINE Floats in_floats(Floats sum, const float* /*scale*/) { return sum; }
INGOT_INLINE Floats in_floats(Ints sum, const float* scale) { return hn::ConvertTo(floats, sum) * splat(*scale); }

template <size_t Rows, size_t Panels, class T>
INGOT_INLINE void multiply_cached_tile(const CachedProduct<T>& product) {
  using Sum = decltype(load_cached(product.panels));
  constexpr size_t terms = KeyValues<T>::terms;
  constexpr size_t per_panel = panel_width / lanes;
  constexpr size_t vectors = Panels * per_panel;
  constexpr size_t step_bytes = Panels * panel_width * terms * sizeof(T);
  Sum sums[Rows * vectors];
  INGOT_UNROLL_FOR(sum, Rows * vectors) sums[sum] = hn::Zero(hn::DFromV<Sum>());
  const T* panels = product.panels;
  const FactorOf<T>* x = product.x;
  const FactorOf<T>* const end = x + product.steps * terms;
  std::uintptr_t ahead = product.ahead;
  do {
    if constexpr (Rows < max_query_rows) {
      for (size_t line = 0; line < step_bytes; line += alignment) prefetch(ahead + line);
      ahead += step_bytes;
    }
    Sum loaded[vectors];
    INGOT_UNROLL_FOR(vector, vectors) {
      loaded[vector] =
          load_cached(panels + vector / per_panel * product.panel_stride + vector % per_panel * lanes * terms);
    }
    INGOT_UNROLL_FOR(sum, Rows * vectors) {
      sums[sum] = add_step(sums[sum], x + sum / vectors * product.x_stride, loaded[sum % vectors]);
    }
    panels += product.step_stride;
  } while ((x += terms) != end);
  INGOT_UNROLL_FOR(sum, Rows * vectors) {
    const size_t row = sum / vectors;
    float* const y = product.y + row * product.y_stride + sum % vectors * lanes;
    Floats result = in_floats(sums[sum], product.x_scales + row);
    if (product.decays != nullptr) result = hn::MulAdd(WholeVector::load(y), splat(product.decays[row]), result);
    WholeVector::store(result, y);
  }
}

template <size_t Rows, size_t Panels, class T>
INGOT_NOINLINE void multiply_cached_rows(CachedProduct<T> product, size_t panels) {
  for (; panels >= Panels; panels -= Panels) {
    multiply_cached_tile<Rows, Panels>(product);
    product.panels += Panels * product.panel_stride;
    product.y += Panels * panel_width;
    product.ahead += Panels * panel_width * product.steps * KeyValues<T>::terms * sizeof(T);
  }
  if constexpr (Panels > 1) {
    if (panels != 0) multiply_cached_rows<Rows, Panels / 2>(product, panels);
  }
}

template <class T>
INGOT_NOINLINE void multiply_cached(const CachedProduct<T>& product, size_t rows, size_t panels) {
  with_constant<max_query_rows>(rows, [&](auto height) INGOT_INLINE_LAMBDA {
    multiply_cached_rows<height, max_cached_panels<height>>(product, panels);
  });
}
