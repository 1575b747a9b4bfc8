#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>

#include <ingot/import/identifier.hpp>
#include <ingot/import/plan.hpp>

namespace ingot::inline INGOT_ABI::import {

namespace detail {

/// A literal in which no text can end the string, or begin a trigraph.
inline std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char character : text) {
    const bool plain =
        character >= ' ' && character <= '~' && character != '"' && character != '\\' && character != '?';
    literal += plain ? join(character) : fmt::format("\\{:03o}", static_cast<unsigned char>(character));
  }
  return literal + '"';
}

inline std::string descriptor_literal(const PlannedTensor& tensor, bool in_place) {
  const std::string shape = to_string(tensor.values.shape);
  // The command line's "16bit" is no identifier.
  const std::string_view precision = tensor.precision == Precision::int16 ? "int16" : name_of(tensor.precision);
  std::string text = fmt::format("{{{}, {{{}}}, ingot::Precision::{}", string_literal(tensor.name),
                                 shape.substr(1, shape.size() - 2), precision);
  if (in_place) {
    const Descriptor& stored = *tensor.values.stored;
    text += fmt::format(", ingot::DataType::{}, ingot::Layout::{}, {}U", name_of(stored.type), name_of(stored.layout),
                        stored.offset);
  }
  return text + "}";
}

}  // namespace detail

/// The C++ header that defines a plan's table as `name`, which must be a free identifier.
inline std::string header_text(const Plan& plan, std::string_view name) {
  INGOT_ASSERT(is_free_identifier(name), "a table's name must be an identifier");
  const bool in_place = plan.is_in_place();
  std::string settings;
  for (const PlannedSetting& setting : plan.settings) {
    settings +=
        fmt::format("    {{{}, {}, {}}},\n", detail::string_literal(setting.name), dump(setting.value), setting.fixed);
  }
  std::string tensors;
  for (const PlannedTensor& tensor : plan.tensors) {
    tensors += join("    ", detail::descriptor_literal(tensor, in_place), ",\n");
  }
  const Source& source = plan.original.source;
  return fmt::format(
      R"(// Written by `ingot import`. It loads {1}.
#pragma once

#include <array>

#include <ingot/weights/table.hpp>

inline constexpr std::array<ingot::Setting, {2}> {0}_settings{{{{
{3}}}}};

inline constexpr std::array<ingot::Descriptor, {4}> {0}_tensors{{{{
{5}}}}};

inline constexpr ingot::WeightTable {0}{{{6}, {0}_settings, {0}_tensors{7}}};
)",
      name, in_place ? "a .ingot file of this table, or the original weights" : "a .ingot file of this table",
      plan.settings.size(), settings, plan.tensors.size(), tensors, detail::string_literal(plan.model),
      in_place ? fmt::format(", {{{}U, {}U, {:#x}U}}", source.size, source.header_size, source.header_hash) : "");
}

}  // namespace ingot::inline INGOT_ABI::import
