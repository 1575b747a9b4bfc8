#pragma once

// Capitals and small letters of ASCII, Latin-1, and the basic Greek and Cyrillic alphabets. Others stay as they are.

#include <string>

#include <ingot/text/utf8.hpp>

namespace ingot::inline INGOT_ABI {

namespace detail {

inline constexpr char32_t capital_to_small = 0x20;

constexpr bool is_capital(char32_t code) noexcept {
  return (code >= U'A' && code <= U'Z') || (code >= 0xc0 && code <= 0xde && code != 0xd7) ||
         (code >= 0x391 && code <= 0x3a9 && code != 0x3a2) || (code >= 0x410 && code <= 0x42f);
}

/// Overwrites a character with one of as many bytes, which are one or two.
inline void overwrite_character(std::string& text, size_t at, char32_t code) noexcept {
  text[at] = static_cast<char>(code < 0x80 ? code : 0xc0U | code >> 6U);
  if (code >= 0x80) text[at + 1] = static_cast<char>(0x80U | (code & 0x3fU));
}

}  // namespace detail

inline std::string in_lower_case(std::string text) {
  for (size_t at = 0; at < text.size();) {
    const auto [status, size, code] = first_character(std::string_view(text).substr(at));
    if (detail::is_capital(code)) detail::overwrite_character(text, at, code + detail::capital_to_small);
    at += size;
  }
  return text;
}

/// As at the start of a sentence.
inline std::string capitalised(std::string text) {
  if (text.empty()) return text;
  const char32_t code = first_character(text).code_point - detail::capital_to_small;
  if (detail::is_capital(code)) detail::overwrite_character(text, 0, code);
  return text;
}

}  // namespace ingot::inline INGOT_ABI
