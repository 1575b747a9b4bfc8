#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <type_traits>

#include <hwy/base.h>

#include <ingot/weights/descriptor.hpp>

namespace ingot::inline INGOT_ABI {

static_assert(std::endian::native == std::endian::little, "weight files are little-endian");

/// A value from bytes at any alignment.
template <class T>
T read_as(const std::byte* bytes) noexcept {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

/// The bytes of a number, as a file holds it.
template <class T>
std::string field_bytes(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// The value of an f16's bits. The compiler's own conversion is a call that takes ten times as long.
inline float widen_half(std::uint16_t half) noexcept {
  const std::uint32_t rest = half & 0x7fffU;
  const std::uint32_t exponent_gain = rest < 0x7c00 ? 127 - 15 : 255 - 31;
  const std::uint32_t magnitude = rest < 0x400 ? std::bit_cast<std::uint32_t>(static_cast<float>(rest) * 0x1p-24F)
                                               : (rest << 13U) + (exponent_gain << 23U);
  return std::bit_cast<float>(magnitude | (half & 0x8000U) << 16U);
}

/// Converts `values.size()` stored elements, at any alignment.
template <std::floating_point To>
void convert(DataType type, const std::byte* stored, std::span<To> values) noexcept {
  const auto from = [stored, values]<class Stored>(Stored) {
    if constexpr (std::is_same_v<Stored, To>) {
      std::copy_n(stored, values.size_bytes(), std::as_writable_bytes(values).data());
      return;
    }
    for (size_t i = 0; i < values.size(); ++i) {
      if constexpr (std::is_same_v<Stored, hwy::float16_t>) {
        values[i] = widen_half(read_as<std::uint16_t>(stored + i * sizeof(Stored)));
      } else {
        values[i] = hwy::ConvertScalarTo<To>(read_as<Stored>(stored + i * sizeof(Stored)));
      }
    }
  };
  // clang-format off
  switch (type) {
    case DataType::f32: return from(float{});
    case DataType::f16: return from(hwy::float16_t{});
    case DataType::bf16: return from(hwy::bfloat16_t{});
    case DataType::f64: return from(double{});
    case DataType::i8: return from(std::int8_t{});
    case DataType::i16: return from(std::int16_t{});
    case DataType::u16: return from(std::uint16_t{});
    case DataType::i32: return from(std::int32_t{});
    case DataType::u32: return from(std::uint32_t{});
    case DataType::i64: return from(std::int64_t{});
    case DataType::u64: return from(std::uint64_t{});
    case DataType::u8:
    case DataType::boolean: return from(std::uint8_t{});
  }
  // clang-format on
}

/// Reads the bits, since `std::isfinite` is always true under `-ffast-math`.
inline bool is_finite(float value) noexcept {
  constexpr std::uint32_t exponent = 0x7f800000;
  return (std::bit_cast<std::uint32_t>(value) & exponent) != exponent;
}

/// Does not stop early, which lets the compiler test several values at a time.
inline bool all_finite(std::span<const float> values) noexcept {
  unsigned others = 0;
  for (const float value : values) others |= is_finite(value) ? 0 : 1;
  return others == 0;
}

}  // namespace ingot::inline INGOT_ABI
