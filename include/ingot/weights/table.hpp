#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <ingot/weights/descriptor.hpp>

namespace ingot::inline INGOT_ABI {

/// What shapes cannot tell about a model, such as its padding style or sample rate.
struct Setting {
  std::string_view name;
  double value = 0;
  /// A fixed setting is compiled in, and a file must agree with it. Any other is a default, which a file overrides.
  bool fixed = true;
};

/// The original file that a table's offsets point into, if there is one. Such a file loads without an import.
struct Source {
  std::uint64_t size = 0;         ///< In bytes; 0 if there is no such file.
  std::uint64_t header_size = 0;  ///< The bytes before the first tensor.
  std::uint64_t header_hash = 0;  ///< `hash_of` those bytes.
};

/// Everything about a checkpoint but its values. It borrows its parts.
struct WeightTable {
  std::string_view model;
  std::span<const Setting> settings{};
  std::span<const Descriptor> tensors{};
  Source source{};

  /// The position of a tensor in `tensors`, or their number if there is none of that name.
  [[nodiscard]] constexpr size_t index_of(std::string_view name) const noexcept {
    const std::uint64_t key = hash_of(name);
    const Descriptor* const first = tensors.data();
    const size_t count = tensors.size();
    size_t index = 0;
    while (index < count && (first[index].key != key || first[index].name != name)) ++index;
    return index;
  }

  [[nodiscard]] constexpr bool contains(std::string_view name) const noexcept {
    return index_of(name) < tensors.size();
  }

  /// A missing tensor has no name and extents of 0, so that the layer that binds it can report it.
  [[nodiscard]] constexpr Descriptor operator[](std::string_view name) const noexcept {
    const size_t index = index_of(name);
    return index < tensors.size() ? tensors[index] : Descriptor{};
  }

  [[nodiscard]] constexpr double setting(std::string_view name, double otherwise) const noexcept {
    for (const Setting& each : settings) {
      if (each.name == name) return each.value;
    }
    return otherwise;
  }
};

}  // namespace ingot::inline INGOT_ABI
