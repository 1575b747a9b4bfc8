// Both products of attention: a few rows of floats against cached panels. Unlike a matmul's weights these may be
// halves, have any stride, and add to a running result.

/// `y += x · panels`, or `y = x · panels`. Strides count elements.
template <class T>
struct CachedProduct {
  const float* x;
  size_t x_stride;
  size_t steps;
  const T* panels;
  size_t step_stride;
  size_t panel_stride;
  bool adds;
  float* y;
  size_t y_stride;
  /// What the next product reads. A short block waits for memory, so it fetches as much of that as it reads.
  std::uintptr_t ahead;
};

inline constexpr size_t max_query_rows = std::min<size_t>(6, (registers - 2) * lanes / panel_width - 1);

/// The most panels, as a power of two, whose sums fit into registers beside one step of them.
template <size_t Rows>
inline constexpr size_t max_cached_panels = [] {
  const size_t fit = (registers - 2) * lanes / panel_width / (Rows + 1);
  return fit >= 4 ? 4 : std::min<size_t>(fit, 2);
}();

template <size_t Rows, size_t Panels, class T>
INGOT_INLINE void multiply_cached_tile(const CachedProduct<T>& product) {
  constexpr size_t per_panel = panel_width / lanes;
  constexpr size_t vectors = Panels * per_panel;
  constexpr size_t step_bytes = Panels * panel_width * sizeof(T);
  Floats sums[Rows * vectors];
  float* const y = product.y;
  const size_t y_stride = product.y_stride;
  const auto result = [&](size_t sum)
                          INGOT_INLINE_LAMBDA { return y + sum / vectors * y_stride + sum % vectors * lanes; };
  unroll<Rows * vectors>(
      [&](auto sum) INGOT_INLINE_LAMBDA { sums[sum] = product.adds ? WholeVector::load(result(sum)) : splat(0); });
  const T* panels = product.panels;
  const float* x = product.x;
  const float* const end = x + product.steps;
  std::uintptr_t ahead = product.ahead;
  do {
    if constexpr (Rows < max_query_rows) {
      for (size_t line = 0; line < step_bytes; line += alignment) {
        hwy::Prefetch(reinterpret_cast<const std::byte*>(ahead + line));  // NOLINT(*-int-to-ptr)
      }
      ahead += step_bytes;
    }
    Floats loaded[vectors];
    unroll<vectors>([&](auto vector) INGOT_INLINE_LAMBDA {
      const T* const from = panels + vector / per_panel * product.panel_stride + vector % per_panel * lanes;
      loaded[vector] = load_cached(from);
    });
    unroll<Rows>([&](auto row) INGOT_INLINE_LAMBDA {
      const Floats factor = splat(x[row * product.x_stride]);
      Floats* const mine = sums + row * vectors;
      unroll<vectors>([&](auto vector)
                          INGOT_INLINE_LAMBDA { mine[vector] = hn::MulAdd(factor, loaded[vector], mine[vector]); });
    });
    panels += product.step_stride;
  } while (++x != end);
  unroll<Rows * vectors>([&](auto sum) INGOT_INLINE_LAMBDA { WholeVector::store(sums[sum], result(sum)); });
}

template <size_t Rows, size_t Panels, class T>
INGOT_NOINLINE void multiply_cached_rows(CachedProduct<T> product, size_t panels) {
  for (; panels >= Panels; panels -= Panels) {
    multiply_cached_tile<Rows, Panels>(product);
    product.panels += Panels * product.panel_stride;
    product.y += Panels * panel_width;
    product.ahead += Panels * panel_width * product.steps * sizeof(T);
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
