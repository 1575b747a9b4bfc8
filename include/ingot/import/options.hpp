#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <ingot/core/path.hpp>
#include <ingot/weights/descriptor.hpp>

namespace ingot::inline INGOT_ABI::import {

/// A flag of `ingot import` that gives a model family what a checkpoint does not say.
struct Flag {
  std::string_view name;  ///< Such as "--input-size".
  std::string_view placeholder;
  std::string_view help;
  int most_values = 1;  ///< More than one must be numbers.
};

/// What a user asks of an import.
struct Options {
  std::optional<Precision> precision{};  ///< Each family has a default.
  Path labels{};
  std::string model{};                                      ///< The family's name, to overrule recognition.
  std::map<std::string, std::string, std::less<>> flags{};  ///< By name; several values are parted by commas.
};

}  // namespace ingot::inline INGOT_ABI::import
