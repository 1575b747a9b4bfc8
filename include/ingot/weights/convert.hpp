#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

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

/// Converts `values.size()` stored elements, at any alignment.
template <std::floating_point To>
void convert(DataType type, const std::byte* stored, std::span<To> values) noexcept {
  const auto from = [&]<class Stored>(Stored) {
    for (size_t i = 0; i < values.size(); ++i) {
      values[i] = hwy::ConvertScalarTo<To>(read_as<Stored>(stored + i * sizeof(Stored)));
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

}  // namespace ingot::inline INGOT_ABI
