inline constexpr hn::Rebind<Half, decltype(floats)> halves;

INGOT_INLINE Floats load_cached(const float* from) { return hn::LoadU(floats, from); }
INGOT_INLINE Floats load_cached(const Half* from) { return hn::PromoteTo(floats, hn::LoadU(halves, from)); }

INGOT_INLINE void store_cached(Floats value, float* to) { hn::StoreU(value, floats, to); }
INGOT_INLINE void store_cached(Floats value, Half* to) {
  constexpr float largest = 65504;
  hn::StoreU(hn::DemoteTo(halves, clamp(value, splat(-largest), splat(largest))), halves, to);
}

/// Converts a row, and fills its last panel with zeros.
template <class T>
INGOT_INLINE void store_padded(VectorView<const float> row, T* to) {
  for_each_vector(row.size(), [&](size_t at, auto access)
                                  INGOT_INLINE_LAMBDA { store_cached(access.load(row.data() + at), to + at); });
  for (size_t at = round_up(row.size(), lanes); at % panel_width != 0; at += lanes) store_cached(splat(0), to + at);
}

template <class T>
void store_keys(MatrixView<const float> keys, size_t first, const KeyValues<T>& head) {
  alignas(alignment) T converted[max_head_size];
  for (size_t row = 0; row < keys.extent(0); ++row) {
    store_padded(keys[row], converted);
    T* const to = &head.key((first + row) % head.capacity, 0);
    for_each_vector(keys.extent(1), [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      INGOT_UNROLL_FOR(lane, lanes) {
        if (lane < access.count) to[(at + lane) * panel_width] = converted[at + lane];
      }
    });
  }
}

template <class T>
void store_values(MatrixView<const float> values, size_t first, const KeyValues<T>& head) {
  for (size_t row = 0; row < values.extent(0); ++row) {
    store_padded(values[row], head.values() + (first + row) % head.capacity * head.value_stride());
  }
}
