#pragma once

#include <array>
#include <string_view>
#include <utility>

#include <ingot/core/fixed_string.hpp>
#include <ingot/weights/table.hpp>

namespace ingot::inline INGOT_ABI {

/// A name put together from text and numbers: `Name::join("blocks.", index, ".bias")`.
using Name = FixedString<128>;

/// Collects a table at compile time, so that a well-known checkpoint needs no generated header. See `built_table`.
struct TableBuilder {
  struct Entry {
    Name name;
    Shape shape;
    Precision precision = Precision::f32;
  };

  std::string_view model;
  std::array<Setting, 64> settings{};
  size_t setting_count = 0;
  std::array<Entry, 2048> tensors{};
  size_t tensor_count = 0;

  [[nodiscard]] constexpr std::span<const Entry> entries() const noexcept { return {tensors.data(), tensor_count}; }

  constexpr void set(const Setting& setting) noexcept { settings[setting_count++] = setting; }

  constexpr void add(const Name& name, const Shape& shape, Precision precision = Precision::f32) noexcept {
    tensors[tensor_count++] = {name, shape, precision};
  }

  /// Adds `layer.weight`, and `layer.bias` with one value per output.
  constexpr void add_with_bias(std::string_view layer, const Shape& shape, Precision precision = Precision::f32) {
    add(Name::join(layer, ".weight"), shape, precision);
    add(Name::join(layer, ".bias"), {shape[0]});
  }
};

namespace detail {

/// Trims a builder to arrays of exact size, which are all that reaches the program.
template <auto Config>
struct BuiltTable {
  static constexpr TableBuilder builder = describe(Config);

  static constexpr auto name_ends = [] {
    std::array<size_t, builder.tensor_count + 1> ends{};
    for (size_t i = 0; i < builder.tensor_count; ++i) {
      ends[i + 1] = ends[i] + std::string_view(builder.tensors[i].name).size();
    }
    return ends;
  }();

  static constexpr auto names = [] {
    std::array<char, name_ends.back()> all{};
    char* next = all.data();
    for (size_t i = 0; i < builder.tensor_count; ++i) {
      for (const char* from = builder.tensors[i].name.text; *from != 0; ++from) *next++ = *from;
    }
    return all;
  }();

  static constexpr auto tensors = [] {
    std::array<Descriptor, builder.tensor_count> all{};
    for (size_t i = 0; i < all.size(); ++i) {
      all[i] = {.name = {names.data() + name_ends[i], name_ends[i + 1] - name_ends[i]},
                .shape = builder.tensors[i].shape,
                .precision = builder.tensors[i].precision};
    }
    return all;
  }();

  static constexpr auto settings = [] {
    std::array<Setting, builder.setting_count> all{};
    for (size_t i = 0; i < all.size(); ++i) all[i] = builder.settings[i];
    return all;
  }();

  static constexpr WeightTable table{builder.model, settings, tensors};
};

}  // namespace detail

/// The table that `describe(Config)` builds. Each model family has such a function beside its configuration.
template <auto Config>
inline constexpr WeightTable built_table = detail::BuiltTable<Config>::table;

}  // namespace ingot::inline INGOT_ABI
