#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include <ingot/core/result.hpp>

namespace ingot::inline INGOT_ABI::import {

inline constexpr std::string_view white_space = " \t\r\n";
inline constexpr std::string_view identifier_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

inline std::string_view trimmed(std::string_view text) noexcept {
  text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
  return text.substr(0, text.find_last_not_of(white_space) + 1);
}

inline std::string_view without_byte_order_mark(std::string_view text) noexcept {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// Of ASCII letters.
inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return lower;
}

inline Result<> refuse_utf16(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return fail("this is UTF-16; save it as UTF-8");
  return {};
}

/// The trimmed parts between any of the `separators`; none for blank text.
inline std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  if (trimmed(text).empty()) return parts;
  for (size_t begin = 0, end = 0; end != std::string_view::npos; begin = end + 1) {
    end = text.find_first_of(separators, begin);
    parts.push_back(trimmed(text.substr(begin, end - begin)));
  }
  return parts;
}

/// Text from a file, made fit for a one-line message.
inline std::string quote(std::string_view text) {
  constexpr size_t longest = 160;
  std::string shown(text.substr(0, longest));
  std::ranges::replace_if(shown, [](unsigned char character) { return character < ' '; }, '?');
  return join("'", shown, text.size() > longest ? "...'" : "'");
}

inline Result<std::uint64_t> parse_count(std::string_view text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return fail(quote(text), " is not a whole number");
  return value;
}

/// Decimal or hexadecimal, as in C.
inline Result<double> parse_real(std::string_view text) {
  const std::string terminated(text);
  char* end = nullptr;
  const double value = std::strtod(terminated.c_str(), &end);
  if (text.empty() || end != terminated.c_str() + text.size()) return fail(quote(text), " is not a number");
  return value;
}

}  // namespace ingot::inline INGOT_ABI::import
