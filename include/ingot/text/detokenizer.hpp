#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include <ingot/text/tokenizer.hpp>

namespace ingot::inline INGOT_ABI {

/// Turns tokens into valid UTF-8 as they come, without allocating. It holds back the start of a character until the
/// rest arrives, and puts U+FFFD for bytes that form none. The tokenizer must outlive it.
class Detokenizer {
 public:
  explicit Detokenizer(const Tokenizer& tokenizer) : tokenizer_(&tokenizer) {
    constexpr size_t most_held = 3;
    size_t longest = 0;
    for (TokenId token = 0; token < tokenizer.size(); ++token)
      longest = std::max(longest, tokenizer.piece(token).size());
    held_.reserve(most_held + longest);
    text_.reserve((most_held + longest) * replacement.size());
  }
  explicit Detokenizer(const Tokenizer&&) = delete;

  /// The characters that this token completes; valid until the next call.
  std::string_view push(TokenId token) {
    held_ += tokenizer_->piece(token);
    text_.clear();
    std::string_view rest = held_;
    while (!rest.empty()) {
      const Utf8Character character = first_character(rest);
      if (character.status == Utf8Character::Status::incomplete) break;
      text_ += character.status == Utf8Character::Status::valid ? rest.substr(0, character.size) : replacement;
      rest.remove_prefix(character.size);
    }
    held_.erase(0, held_.size() - rest.size());
    return text_;
  }

  /// Ends the text: U+FFFD if it stops inside a character, and otherwise nothing.
  std::string_view finish() noexcept {
    const bool cut = !held_.empty();
    held_.clear();
    return cut ? replacement : std::string_view();
  }

  /// A whole text at once.
  std::string decode(std::span<const TokenId> tokens) {
    std::string text;
    for (const TokenId token : tokens) text += push(token);
    return text += finish();
  }

 private:
  static constexpr std::string_view replacement = "\xEF\xBF\xBD";

  const Tokenizer* tokenizer_;
  std::string held_;
  std::string text_;
};

}  // namespace ingot::inline INGOT_ABI
