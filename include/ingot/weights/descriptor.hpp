#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include <ingot/core/arithmetic.hpp>
#include <ingot/core/hash.hpp>
#include <ingot/core/result.hpp>
#include <ingot/kernels/packed_matrix.hpp>

namespace ingot::inline INGOT_ABI {

// Weight files store the values of these two enumerations: only append to them.

/// How the elements of a plain tensor are stored.
enum class DataType : std::uint8_t { f32, f16, bf16, f64, i8, u8, i16, u16, i32, u32, i64, u64, boolean };

enum class Layout : std::uint8_t {
  row_major,
  transposed,  ///< A matrix `[outputs, inputs]` that is stored `[inputs, outputs]`.
  panels,      ///< Packed for the kernels, in the descriptor's precision.
};

inline constexpr auto data_type_names = std::to_array<std::string_view>(
    {"f32", "f16", "bf16", "f64", "i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "boolean"});
inline constexpr auto precision_names = std::to_array<std::string_view>({"f32", "16bit", "int8", "int4"});
inline constexpr auto layout_names = std::to_array<std::string_view>({"row_major", "transposed", "panels"});

constexpr std::string_view name_of(DataType type) noexcept { return data_type_names[static_cast<size_t>(type)]; }
constexpr std::string_view name_of(Precision format) noexcept { return precision_names[static_cast<size_t>(format)]; }
constexpr std::string_view name_of(Layout layout) noexcept { return layout_names[static_cast<size_t>(layout)]; }

constexpr size_t size_of(DataType type) noexcept {
  constexpr std::array<size_t, data_type_names.size()> sizes{4, 2, 2, 8, 1, 1, 2, 2, 4, 4, 8, 8, 1};
  return sizes[static_cast<size_t>(type)];
}

/// The extents of a weight, outermost first. A matrix or convolution kernel is `[outputs, inputs, taps...]`.
struct Shape {
  static constexpr size_t max_rank = 6;
  static constexpr size_t max_size = size_t{1} << (sizeof(size_t) * 4 + 2);  ///< 2^34 elements on 64-bit machines.

  std::array<size_t, max_rank> extents{};
  size_t rank = 0;

  constexpr Shape() = default;
  constexpr Shape(std::initializer_list<size_t> list) noexcept {
    for (const size_t extent : list) push_back(extent);
  }

  constexpr void push_back(size_t extent) noexcept {
    INGOT_ASSERT(rank < max_rank, "a shape has at most 6 axes");
    extents[rank++] = extent;
  }

  constexpr size_t operator[](size_t axis) const noexcept { return extents[axis]; }
  [[nodiscard]] constexpr const size_t* begin() const noexcept { return extents.data(); }
  [[nodiscard]] constexpr const size_t* end() const noexcept { return extents.data() + rank; }

  /// The number of elements.
  [[nodiscard]] constexpr size_t size() const noexcept {
    size_t product = 1;
    for (const size_t extent : *this) product *= extent;
    return product;
  }

  /// Whether no product of extents passes `max_size`. Ask before calling `size` on a shape from a file.
  [[nodiscard]] constexpr bool within_limits() const noexcept {
    size_t room = max_size;
    for (const size_t extent : *this) room /= extent == 0 ? 1 : extent;
    return room != 0;
  }

  friend constexpr bool operator==(const Shape&, const Shape&) = default;
};

inline std::string to_string(const Shape& shape) {
  std::string text;
  for (const size_t extent : shape) text += join(text.empty() ? "" : ", ", extent);
  return "[" + text + "]";
}

/// One weight. Name, shape and precision are what a model depends on; the rest says where a file keeps it.
struct Descriptor {
  std::string_view name;
  Shape shape{};
  Precision precision = Precision::f32;
  DataType type = DataType::f32;
  Layout layout = Layout::row_major;
  std::uint64_t offset = 0;
  std::uint64_t key = hash_of(name);  ///< Makes a search cheap enough for the compiler.

  [[nodiscard]] constexpr bool is_plain(DataType of) const noexcept {
    return layout == Layout::row_major && type == of;
  }
};

}  // namespace ingot::inline INGOT_ABI
