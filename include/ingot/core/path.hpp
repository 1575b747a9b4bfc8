#pragma once

#include <filesystem>
#include <string>

#include <ingot/core/config.hpp>

namespace ingot::inline INGOT_ABI {

using Path = std::filesystem::path;

/// A path in UTF-8, for messages.
inline std::string to_string(const Path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace ingot::inline INGOT_ABI
