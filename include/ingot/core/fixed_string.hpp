#pragma once

#include <string_view>

#include <ingot/core/arithmetic.hpp>
#include <ingot/core/assert.hpp>

namespace ingot::inline INGOT_ABI {

/// Text of fewer than `Capacity` characters that can be built at compile time and be a template argument.
template <size_t Capacity>
struct FixedString {
  char text[Capacity] = {};  // NOLINT(*-avoid-c-arrays): compilers print only a plain array as a string

  constexpr FixedString() = default;
  constexpr FixedString(const char (&literal)[Capacity]) noexcept {  // NOLINT(*-avoid-c-arrays)
    for (size_t i = 0; i < Capacity; ++i) text[i] = literal[i];
  }

  /// Text and unsigned integers, one after another.
  static constexpr FixedString join(const auto&... parts) noexcept {
    FixedString joined;
    size_t size = 0;
    (joined.append(size, parts), ...);
    return joined;
  }

  constexpr operator std::string_view() const noexcept { return text; }

 private:
  constexpr void append(size_t& size, std::string_view part) noexcept {
    INGOT_ASSERT(size + part.size() < Capacity, "text is too long for its FixedString");
    for (const char character : part) text[size++] = character;
  }
  constexpr void append(size_t& size, size_t number) noexcept {
    if (number >= 10) append(size, number / 10);
    append(size, std::string_view("0123456789").substr(number % 10, 1));
  }
};

template <size_t Size>
FixedString(const char (&)[Size]) -> FixedString<Size>;  // NOLINT(*-avoid-c-arrays)

}  // namespace ingot::inline INGOT_ABI
