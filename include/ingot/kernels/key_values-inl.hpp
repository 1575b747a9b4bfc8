inline constexpr hn::Rebind<Half, decltype(floats)> halves;
inline constexpr float largest_half = 65504;

INGOT_INLINE Floats load_cached(const float* from) { return hn::LoadU(floats, from); }
INGOT_INLINE Floats load_cached(const Half* from) {
  const Floats value = hn::PromoteTo(floats, hn::LoadU(halves, from));
  if constexpr (!converts_halves) {
    // Highway's substitute for the instruction reads a NaN as a large number.
    return hn::Or(value, hn::VecFromMask(floats, hn::Abs(value) > splat(largest_half)));
  }
  return value;
}
/// Two bytes to a lane, widened for `dot_int16`.
INGOT_INLINE Ints load_cached(const std::int8_t* from) {
  return hn::BitCast(ints, hn::PromoteTo(int16s, hn::LoadU(hn::Rebind<std::int8_t, decltype(int16s)>(), from)));
}

INGOT_INLINE void store_cached(Floats value, float* to) { hn::StoreU(value, floats, to); }
INGOT_INLINE void store_cached(Floats value, Half* to) {
  hn::StoreU(hn::DemoteTo(halves, clamp(value, splat(-largest_half), splat(largest_half))), halves, to);
}

/// Converts a row, and fills its last panel with zeros. Returns its scale.
template <class T>
INGOT_INLINE float store_padded(const float* row, size_t size, T* to) {
  if constexpr (KeyValues<T>::has_scales) {
    std::fill(to + size, to + round_up(size, panel_width), 0);
    return quantize_to_peak(row, size, int8_limit, to);
  } else {
    for_each_vector(size,
                    [&](size_t at, auto access) INGOT_INLINE_LAMBDA { store_cached(access.load(row + at), to + at); });
    for (size_t at = round_up(size, lanes); at % panel_width != 0; at += lanes) store_cached(splat(0), to + at);
    return 1;
  }
}

template <class T>
void store_keys(MatrixView<const float> keys, size_t first, const KeyValues<T>& head) {
  constexpr size_t terms = KeyValues<T>::terms;
  const size_t rotation = head.rotation();
  alignas(alignment) float rotated[max_head_size];
  alignas(alignment) T converted[max_head_size];
  for (size_t row = 0; row < keys.extent(0); ++row) {
    const size_t slot = (first + row) % head.capacity;
    if (rotation > 1) rotate(keys[row].data(), head.head_size, rotation, rotated);
    const float scale = store_padded(rotation > 1 ? rotated : keys[row].data(), head.head_size, converted);
    if constexpr (KeyValues<T>::has_scales) head.key_scales()[slot] = scale / static_cast<float>(rotation);
    T* const to = &head.key(slot, 0);
    for_each_vector(head.key_stride() / terms, [&](size_t at, auto access) INGOT_INLINE_LAMBDA {
      INGOT_UNROLL_FOR(lane, lanes) {
        const size_t channel = (at + lane) * terms;
        if (lane < access.count) std::memcpy(to + channel * panel_width, converted + channel, terms * sizeof(T));
      }
    });
  }
}

template <class T>
void store_values(MatrixView<const float> values, size_t first, const KeyValues<T>& head) {
  for (size_t row = 0; row < values.extent(0); ++row) {
    const size_t slot = (first + row) % head.capacity;
    if constexpr (KeyValues<T>::has_scales) {
      alignas(alignment) T converted[max_head_size];
      head.value_scales()[slot] = store_padded(values[row].data(), head.head_size, converted);
      const hn::FixedTag<T, panel_width> panel;
      T* const both = &head.value(slot / 2 * 2, 0);
      for (size_t at = 0; at < head.head_size; at += panel_width) {
        hn::Vec<decltype(panel)> even;
        hn::Vec<decltype(panel)> odd;
        hn::LoadInterleaved2(panel, both + 2 * at, even, odd);
        const auto fresh = hn::Load(panel, converted + at);
        hn::StoreInterleaved2(slot % 2 == 0 ? fresh : even, slot % 2 == 0 ? odd : fresh, panel, both + 2 * at);
      }
    } else {
      store_padded(values[row].data(), head.head_size, &head.value(slot, 0));
    }
  }
}
