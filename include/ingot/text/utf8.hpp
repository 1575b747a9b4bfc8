#pragma once

#include <cstdint>
#include <string_view>

#include <ingot/core/arithmetic.hpp>

namespace ingot::inline INGOT_ABI {

/// The start of some bytes, read as UTF-8.
struct Utf8Character {
  enum class Status : std::uint8_t { valid, invalid, incomplete };

  Status status = Status::valid;
  size_t size = 1;  ///< If it is not valid: the bytes that one U+FFFD replaces.
  char32_t code_point = 0;
};

/// Reads the first character of `bytes`, which are not empty. Overlong forms and surrogates are invalid.
constexpr Utf8Character first_character(std::string_view bytes) noexcept {
  using enum Utf8Character::Status;
  const unsigned lead = static_cast<unsigned char>(bytes[0]);
  if (lead < 0x80) return {valid, 1, lead};
  if (lead < 0xc2 || lead > 0xf4) return {invalid};
  const size_t size = 2 + size_t{lead >= 0xe0} + size_t{lead >= 0xf0};
  char32_t code_point = lead & (0x7fU >> size);
  for (size_t at = 1; at < size; ++at) {
    if (at == bytes.size()) return {incomplete, at};
    const unsigned next = static_cast<unsigned char>(bytes[at]);
    const bool out_of_range = (lead == 0xe0 && next < 0xa0) || (lead == 0xed && next > 0x9f) ||
                              (lead == 0xf0 && next < 0x90) || (lead == 0xf4 && next > 0x8f);
    if (next >> 6U != 2 || (at == 1 && out_of_range)) return {invalid, at};
    code_point = code_point << 6U | (next & 0x3fU);
  }
  return {valid, size, code_point};
}

/// How many bytes at the start of `bytes` are whole, valid characters.
constexpr size_t valid_utf8_size(std::string_view bytes) noexcept {
  size_t size = 0;
  while (size < bytes.size()) {
    const Utf8Character character = first_character(bytes.substr(size));
    if (character.status != Utf8Character::Status::valid) break;
    size += character.size;
  }
  return size;
}

/// The code points of a text, counting what one U+FFFD replaces as one.
constexpr size_t character_count(std::string_view bytes) noexcept {
  size_t count = 0;
  for (; !bytes.empty(); ++count) bytes.remove_prefix(first_character(bytes).size);
  return count;
}

}  // namespace ingot::inline INGOT_ABI
