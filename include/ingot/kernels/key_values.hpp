#pragma once

#include <concepts>

#include <ingot/kernels/packed_matrix.hpp>
#include <ingot/simd/math.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// An IEEE float of 16 bits, for storage.
using Half = hwy::float16_t;

/// How keys and values are kept. `Half` halves what a step must read, and saturates at ±65504.
template <class T>
concept CacheElement = std::same_as<std::remove_const_t<T>, float> || std::same_as<std::remove_const_t<T>, Half>;

/// The borrowed keys and values of one head, packed for `attention`. Position `p` lies in slot `p % capacity`.
template <CacheElement T>
struct KeyValues {
  T* data = nullptr;  ///< Keys `[capacity / 16][head_size][16]`, then values `[capacity][value_stride]`.
  size_t head_size = 0;
  size_t capacity = 0;  ///< A multiple of `panel_width`.

  [[nodiscard]] constexpr size_t value_stride() const noexcept { return round_up(head_size, panel_width); }
  [[nodiscard]] constexpr size_t size() const noexcept { return capacity * (head_size + value_stride()); }
  [[nodiscard]] T* keys() const noexcept { return data; }
  [[nodiscard]] T* values() const noexcept { return data + capacity * head_size; }

  /// One element of the key in a slot.
  [[nodiscard]] T& key(size_t slot, size_t channel) const noexcept {
    return data[(slot / panel_width * head_size + channel) * panel_width + slot % panel_width];
  }
};

/// The widest head that the attention kernels take.
inline constexpr size_t max_head_size = 256;

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/key_values-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Stores rows as the keys of the positions from `first`. It leaves the values alone, which need not exist.
template <CacheElement T>
void store_keys(MatrixView<const float> keys, size_t first, const KeyValues<T>& head) noexcept {
  INGOT_ASSERT(keys.extent(1) == head.head_size && head.head_size <= max_head_size, "keys do not fit their head");
  INGOT_DISPATCH(store_keys(keys, first, head));
}

/// The same for values.
template <CacheElement T>
void store_values(MatrixView<const float> values, size_t first, const KeyValues<T>& head) noexcept {
  INGOT_ASSERT(values.extent(1) == head.head_size, "values do not fit their head");
  INGOT_DISPATCH(store_values(values, first, head));
}

}  // namespace ingot::inline INGOT_ABI
