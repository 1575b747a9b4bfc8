#pragma once

#include <concepts>
#include <cstdint>
#include <numeric>
#include <type_traits>

#include <ingot/kernels/packed_matrix.hpp>
#include <ingot/kernels/quantize.hpp>
#include <ingot/kernels/rotate.hpp>
#include <ingot/simd/math.hpp>
#include <ingot/tensor/view.hpp>

namespace ingot::inline INGOT_ABI {

/// An IEEE float of 16 bits, for storage.
using Half = hwy::float16_t;

/// How keys and values are kept. `Half` halves what a step must read, and saturates at ±65504. `std::int8_t` halves it
/// again, with a scale for each key and each value, and is multiplied in 16-bit integers.
template <class T>
concept CacheElement = std::same_as<std::remove_const_t<T>, float> || std::same_as<std::remove_const_t<T>, Half> ||
                       std::same_as<std::remove_const_t<T>, std::int8_t>;

/// The borrowed keys and values of one head, packed for `attention`. Position `p` lies in slot `p % capacity`.
template <CacheElement T>
struct KeyValues {
  using Scale = std::conditional_t<std::is_const_v<T>, const float, float>;
  static constexpr bool has_scales = std::is_integral_v<T>;
  /// The terms of a sum that one step of a product takes.
  static constexpr size_t terms = has_scales ? 2 : 1;

  /// Keys `[capacity / 16][head_size / terms][16][terms]`, values `[capacity / terms][value_stride][terms]`, and then
  /// any scales, as floats.
  T* data = nullptr;
  size_t head_size = 0;
  size_t capacity = 0;  ///< A multiple of `panel_width`.

  [[nodiscard]] constexpr size_t key_stride() const noexcept { return round_up(head_size, terms); }
  [[nodiscard]] constexpr size_t value_stride() const noexcept { return round_up(head_size, panel_width); }
  [[nodiscard]] constexpr size_t size() const noexcept {
    return capacity * (key_stride() + value_stride() + (has_scales ? 2 * sizeof(float) : 0));
  }

  [[nodiscard]] T* keys() const noexcept { return data; }
  [[nodiscard]] T* values() const noexcept { return data + capacity * key_stride(); }

  /// One element of the key, or of the value, in a slot.
  [[nodiscard]] T& key(size_t slot, size_t channel) const noexcept {
    const size_t step = slot / panel_width * key_stride() + channel / terms * terms;
    return keys()[step * panel_width + slot % panel_width * terms + channel % terms];
  }
  [[nodiscard]] T& value(size_t slot, size_t channel) const noexcept {
    return values()[(slot / terms * value_stride() + channel) * terms + slot % terms];
  }

  [[nodiscard]] Scale* key_scales() const noexcept { return reinterpret_cast<Scale*>(&value(capacity, 0)); }
  [[nodiscard]] Scale* value_scales() const noexcept { return key_scales() + capacity; }

  /// The block in which keys with scales, and their queries, pass through `rotate`; 1 for none.
  [[nodiscard]] constexpr size_t rotation() const noexcept {
    return has_scales && head_size % panel_width == 0 ? std::gcd(head_size, rotation_signs.size()) : 1;
  }
};

/// The widest head that the attention kernels take.
inline constexpr size_t max_head_size = 256;

}  // namespace ingot::inline INGOT_ABI

#define INGOT_KERNEL <ingot/kernels/key_values-inl.hpp>
#include <ingot/simd/for_each_target.inc>

namespace ingot::inline INGOT_ABI {

/// Stores rows as the keys of the positions from `first`. Without scales, the values need not exist.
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
