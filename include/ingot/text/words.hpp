#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include <ingot/text/utf8.hpp>

namespace ingot::inline INGOT_ABI {

/// Weight files store these values.
enum class CharacterClass : std::uint8_t { other, letter, number, space };

/// The code points from `first` up to the next run's.
struct CharacterRun {
  std::uint32_t first;
  std::uint32_t kind;  ///< A `CharacterClass`.
};

/// GPT-2's rule for cutting text into the words that merges stay within.
class WordSplitter {
 public:
  WordSplitter() = default;
  /// Borrows runs in rising order.
  explicit WordSplitter(std::span<const CharacterRun> runs) noexcept : runs_(runs) {}

  /// The first word of valid UTF-8 that is not empty: a contraction, a run of one class with the space before it, or
  /// white space.
  [[nodiscard]] std::string_view first_word(std::string_view text) const noexcept {
    for (const std::string_view contraction : {"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"}) {
      if (text.starts_with(contraction)) return text.substr(0, contraction.size());
    }
    const size_t start = text.size() > 1 && text[0] == ' ' ? 1 : 0;
    const CharacterClass kind = class_of(first_character(text.substr(start)).code_point);
    size_t last = 0;
    size_t end = start;
    while (end < text.size()) {
      const Utf8Character character = first_character(text.substr(end));
      if (class_of(character.code_point) != kind) break;
      last = end;
      end += character.size;
    }
    const bool leaves_a_space = kind == CharacterClass::space && end < text.size() && last != 0;
    return text.substr(0, leaves_a_space ? last : end);
  }

 private:
  [[nodiscard]] CharacterClass class_of(std::uint32_t code_point) const noexcept {
    const auto after = std::ranges::upper_bound(runs_, code_point, {}, &CharacterRun::first);
    return after == runs_.begin() ? CharacterClass::other : static_cast<CharacterClass>(after[-1].kind);
  }

  std::span<const CharacterRun> runs_;
};

}  // namespace ingot::inline INGOT_ABI
